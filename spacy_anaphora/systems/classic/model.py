"""A classic resolver as the model of `antecedent_ranker`, and the decoding that obeys it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from ...decoding.partition import Partition, Ranking
from ...document.annotation import Floats
from ...document.arrays import best_of_each
from ...document.disjoint import connect
from ..base import AntecedentModel, Problem
from .resolver import Resolver


def build_model(resolver: Resolver) -> AntecedentModel:
    """thinc saves those attrs that it has a way to: of these, only the counts of collocations."""
    options = {type(each).__name__: each for each in resolver.preferences}
    return Model("classic_resolver", _forward, attrs={"resolver": resolver, **options})


def _forward(
    model: AntecedentModel, problem: Problem, is_train: bool
) -> tuple[Floats, Callable[[Any], Problem]]:
    return model.attrs["resolver"](*problem), lambda gradient: problem


def join_approved(ranking: Ranking) -> Partition:
    """Join every pair that is likelier than "no antecedent". An anaphor's link is its likeliest."""
    anaphor, size = ranking.anaphor, len(ranking.table)
    is_approved = ranking.joins[anaphor] & (ranking.probability > ranking.none[anaphor])
    pairs = np.flatnonzero(is_approved)
    cluster = connect(size, anaphor[pairs], ranking.candidate[pairs])
    return Partition(cluster, pairs[best_of_each(anaphor[pairs], ranking.probability[pairs])])
