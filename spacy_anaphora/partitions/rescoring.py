"""A log-linear model that revises the ranker's probabilities in the light of a first partition."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..document.annotation import Floats
from ..features.columns import cross, encode
from ..features.encoding import select_columns
from ..rankers.likelihood import marginal_loss, normalise
from ..training.supervision import Gold, label_pairs
from .decoding import Partition, Ranking
from .entities import CLASSES, EntityOptions

Weights = dict[str, Any]
"""`sizes` of the columns, a weight for each of their `values`, and a `slope` for each class."""


def rescore(ranking: Ranking, partition: Partition, weights: Weights) -> Ranking:
    options = EntityOptions(ranking, partition)
    rows = _encode(options, weights["sizes"])
    scores = weights["values"][rows].sum(axis=1)
    scores += weights["slope"][options.classes()] * options.log_odds
    revised, _ = normalise(options.anaphor, scores)
    probability = ranking.probability * ~options.asks[ranking.anaphor]
    share = ranking.probability[options.pairs] / options.mass[options.option]
    probability[options.pairs] = revised[options.option] * share
    return ranking.with_pairs(replace(ranking.pairs, probability=probability))


def fit_rescoring(texts: Sequence[tuple[Ranking, Partition, Gold]], penalty: float) -> Weights:
    """Maximum likelihood. The penalty pulls towards leaving the probabilities as they are."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array

    sizes: dict[str, int] = {}
    parts, offset = [], 0
    for ranking, partition, gold in texts:
        options = EntityOptions(ranking, partition)
        sizes = sizes or {name: size for name, (_, size) in options.columns.items()}
        labels = label_pairs(ranking.table, ranking.pairs, gold)
        is_asked = np.isin(ranking.anaphor, labels.pairs.anaphor)
        is_right, is_judged = np.zeros((2, len(is_asked)), dtype=bool)
        is_right[is_asked], is_judged[is_asked] = labels.is_right, labels.is_judged
        kept = is_judged[options.best_pair]
        columns = (
            options.anaphor + offset,
            _encode(options, sizes),
            options.classes(),
            options.log_odds,
            is_right[options.best_pair],
        )
        parts.append([column[kept] for column in columns])
        offset += len(ranking.table)
    anaphor, rows, classes, log_odds, is_right = map(np.concatenate, zip(*parts, strict=True))
    count = CLASSES * sum(sizes.values())
    entries = np.hstack([np.ones(rows.shape), log_odds[:, None]]).ravel()
    places = np.hstack([rows, count + classes[:, None]]).ravel()
    starts = np.arange(len(rows) + 1) * (rows.shape[1] + 1)
    design = csr_array((entries, places, starts), shape=(len(rows), count + CLASSES))

    def objective(change: Floats) -> tuple[float, Floats]:
        scores = log_odds + design @ change
        loss, gradient = marginal_loss(anaphor, scores, is_right, np.ones(len(rows), dtype=bool))
        return loss + penalty * float(change @ change) / 2, design.T @ gradient + penalty * change

    change = minimize(objective, np.zeros(count + CLASSES), jac=True, method="L-BFGS-B").x
    change = change.astype(np.float32)
    return {"sizes": sizes, "values": change[:count], "slope": 1 + change[count:]}


def _encode(options: EntityOptions, sizes: dict[str, int]) -> NDArray[np.int32]:
    classes = options.classes(), CLASSES
    columns = select_columns(options.columns, sizes)
    return encode({name: cross(column, classes) for name, column in columns.items()})
