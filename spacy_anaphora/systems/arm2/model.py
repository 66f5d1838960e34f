"""The antecedent model of ARM 2.0 (Marques 2013): two clusters of pairs, found by EM.

A pair scores the log odds of the cluster that held the greater share of true antecedents.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from thinc.api import Model, use_ops

from ...document.annotation import Bools, Candidates, Floats, Kind
from ...document.arrays import count_in_run, run_max
from ...errors import AnaphoraError, check_not_negative
from ...mentions.supervision import Labels
from ...mentions.table import MentionTable
from ..base import AntecedentModel, Problem
from .em import Instances, Mixture, fit_mixture
from .features import nominal_features, numeric_features

# The paper has no threshold, so the best candidate is put this far above "no antecedent".
_MARGIN = 30.0


@dataclass(frozen=True)
class Training:
    """What the paper leaves open. Weights remember their own reading, so these only shape `fit`."""

    rounds: int
    target: bool
    """Whether being the antecedent is one more feature while EM runs."""
    relatives_apart: bool
    """Whether relative pronouns get two clusters of their own."""

    def __post_init__(self) -> None:
        check_not_negative("model", rounds=self.rounds)

    def __call__(self, model: Model, batches: Iterable[tuple[MentionTable, Labels]]) -> None:
        parts = []
        for table, labels in batches:
            instances, model.attrs["features"] = _describe(table, labels.pairs)
            is_relative = table.grammar.kind[labels.pairs.anaphor] == Kind.RELATIVE
            columns = instances.nominal, instances.numeric, _nearest_right(labels), is_relative
            parts.append([column[labels.is_judged] for column in columns])
        nominal, numeric, is_right, is_relative = map(np.concatenate, zip(*parts, strict=True))
        everything = Instances(nominal, tuple(model.attrs["features"].values()), numeric)
        if not _has_both(is_right):
            raise AnaphoraError(
                "The training corpus must have right and wrong candidates for the anaphors of "
                "ARM 2.0, which are third-person pronouns. Add annotated texts that have some."
            )
        groups = [~is_relative, is_relative]
        if not (self.relatives_apart and all(_has_both(is_right[rows]) for rows in groups)):
            groups = [np.ones(len(is_right), dtype=bool)]
        model.attrs["mixtures"] = [self._fit(everything.take(g), is_right[g]) for g in groups]

    def _fit(self, instances: Instances, is_right: Bools) -> dict[str, Floats]:
        """The antecedents' cluster comes last."""
        if self.target:
            nominal = np.column_stack([instances.nominal, is_right])
            instances = Instances(nominal, (*instances.sizes, 2), instances.numeric)
        start = np.column_stack([~is_right, is_right]).astype(float)
        mixture, responsibility = fit_mixture(instances, start, rounds=self.rounds)
        order = np.argsort(is_right @ responsibility / np.exp(mixture.log_prior))
        return {name: array.take(order, axis=-1) for name, array in vars(mixture).items()}


def build_arm2(training: Training) -> AntecedentModel:
    attrs: dict[str, Any] = {"weights": "arm2", "fit": training, "features": {}, "mixtures": []}
    with use_ops("numpy"):
        return Model("arm2", _forward, attrs=attrs)


def _forward(model: Model, problem: Problem, is_train: bool) -> tuple[Floats, Callable[..., None]]:
    table, pairs = problem
    instances, features = _describe(table, pairs)
    if list(features.items()) != list(model.attrs["features"].items()):
        raise AnaphoraError(
            "These ARM 2.0 weights were trained on other features than this release computes. "
            "Upgrade spacy_anaphora, or train the component again."
        )
    odds = [np.diff(Mixture(**m).log_joint(instances))[:, 0] for m in model.attrs["mixtures"]]
    scores = np.where(table.grammar.kind[pairs.anaphor] == Kind.RELATIVE, odds[-1], odds[0])
    return scores - run_max(pairs.anaphor, scores) + _MARGIN, lambda d_scores: None


def _describe(table: MentionTable, pairs: Candidates) -> tuple[Instances, dict[str, int]]:
    """The instances, and the number of values of each nominal feature."""
    columns = nominal_features(table, pairs)
    sizes = {name: size for name, (_, size) in columns.items()}
    nominal = np.column_stack([values for values, _ in columns.values()])
    numeric = np.column_stack(list(numeric_features(table, pairs).values())).astype(float)
    return Instances(nominal, tuple(sizes.values()), numeric), sizes


def _nearest_right(labels: Labels) -> Bools:
    """In the paper's corpus, the antecedent is the nearest mention of the entity."""
    return labels.is_right & (count_in_run(labels.pairs.anaphor, labels.is_right) == 0)


def _has_both(is_right: Bools) -> bool:
    return bool(is_right.any() and not is_right.all())
