"""Mention-pair classifiers: one for each choice of instances, feature set and learner.

They are trained and run together, so that each feature is computed once.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Model

from ...document.annotation import Candidates, Floats, Ints
from ...errors import AnaphoraError
from ...mentions.supervision import Labels
from ...mentions.table import MentionTable
from ..base import AntecedentModel, Problem
from .all_pairs import can_corefer
from .feature_sets import FeatureSet
from .instances import InstanceMethod
from .learners.cases import Attribute, Cases, Learner, State, Values, distinct
from .mention_pairs import MentionPairs, in_chunks
from .profile import Profile
from .wordnet import get_wordnet, read_table

Described = tuple[list[Attribute], Values]
Verdict = tuple[Ints, Floats]
"""The pairs that are called coreferent, and their probabilities."""

FORMAT = 1
_RETRAIN = "Train the component with this config, or use the config that it was trained with."


class Describer:
    """The values of any feature set for some pairs, computed once."""

    def __init__(self, pairs: MentionPairs) -> None:
        self.pairs = pairs
        self._done: dict[int, Described] = {}

    def __call__(self, feature_set: FeatureSet) -> Described:
        if id(feature_set) not in self._done:
            features = feature_set(self.pairs)
            if not features:
                raise AnaphoraError("A feature set is empty. Give it a feature or more.")
            matrix = np.empty((len(features), len(self.pairs.later)), dtype=np.uint8)
            for row, (name, (values, labels)) in zip(matrix, features.items(), strict=True):
                highest = len(labels) - 1 if labels else 255
                is_whole = values.shape == row.shape and values.dtype.kind in "biu"
                if not is_whole or values.min() < 0 or values.max() > min(highest, 255):
                    raise AnaphoraError(
                        f"The feature {name} must give each pair a whole number from 0 to "
                        f"{min(highest, 255)}."
                    )
                row[:] = values
            attributes = [Attribute(name, tuple(own)) for name, (_, own) in features.items()]
            self._done[id(feature_set)] = attributes, matrix
        return self._done[id(feature_set)]


@dataclass(frozen=True)
class PairClassifiers:
    """A classifier is named "instances/features/learner"."""

    instances: Mapping[str, InstanceMethod]
    features: Mapping[str, FeatureSet]
    learners: Mapping[str, Learner]
    wordnet: Path | str | None = None
    """A table to use instead of the shipped one. Training reads it and saves it in the state."""

    @property
    def names(self) -> list[str]:
        return list(map("/".join, product(self.instances, self.features, self.learners)))

    def fit(self, batches: Iterable[tuple[MentionTable, Labels]], names: Collection[str]) -> State:
        state: State = {"format": FORMAT, "attributes": {}, "classifiers": {}}
        sets = {name.split("/")[1] for name in names}
        values: dict[str, list[Values]] = {name: [] for name in self.features if name in sets}
        chosen: dict[str, list[Any]] = {name.split("/")[0]: [] for name in names}
        truth = []
        for table, labels in batches:
            if "wordnet" not in state:
                state["wordnet"] = read_table(self.wordnet, table.rules.code)
            usable = labels.is_judged & can_corefer(table, labels.pairs)
            pairs = Candidates(labels.pairs.anaphor[usable], labels.pairs.candidate[usable])
            corefers = labels.is_right[usable]
            kept = {name: self.instances[name](table, pairs, corefers) for name in chosen}
            needed = np.any(list(kept.values()), axis=0)
            truth.append(corefers[needed])
            for name, own in kept.items():
                chosen[name].append(own[needed])
            profile = profile_of(table, state)
            for _, some in in_chunks(profile, pairs.candidate[needed], pairs.anaphor[needed]):
                for name in values:
                    attributes, matrix = Describer(some)(self.features[name])
                    state["attributes"][name] = _plain(attributes)
                    values[name].append(matrix)
        is_positive = np.concatenate(truth)
        for method, feature_set in product(chosen, list(values)):
            rows = np.concatenate(chosen[method])
            if not is_positive[rows].any():
                raise AnaphoraError(
                    "The training texts give no coreferent pair of mentions to learn from. "
                    "Check that they have gold clusters, or add texts."
                )
            matrix = np.concatenate(values[feature_set], axis=1).compress(rows, axis=1)
            cases = Cases(_attributes(state, feature_set), matrix, is_positive[rows])
            for learner in self.learners:
                if (name := f"{method}/{feature_set}/{learner}") in names:
                    learned = self.learners[learner].fit(cases)
                    state["classifiers"][name] = {"parts": self._parts(name), "learned": learned}
        return state

    def judge(self, state: State, describe: Describer, names: Iterable[str]) -> dict[str, Verdict]:
        """A pair is coreferent when its probability is over a half."""
        kinds: dict[str, tuple[Values, Ints]] = {}
        verdicts: dict[str, Verdict] = {}
        for name in names:
            learned = self._learned(state, name)
            _, feature_set, learner = name.split("/")
            if feature_set not in kinds:
                attributes, values = describe(self.features[feature_set])
                if attributes != _attributes(state, feature_set):
                    raise AnaphoraError(f"The weights were trained on other features. {_RETRAIN}")
                sample, kind = distinct(values)
                kinds[feature_set] = values.take(sample, axis=1), kind
            values, kind = kinds[feature_set]
            probability = self.learners[learner].predict(learned, values).astype(np.float32)
            accepted = np.flatnonzero((probability > 0.5)[kind])
            verdicts[name] = accepted, probability[kind[accepted]]
        return verdicts

    def describe(self, state: State, name: str) -> str:
        _, feature_set, learner = name.split("/")
        learned = self._learned(state, name)
        return self.learners[learner].describe(learned, _attributes(state, feature_set))

    def _parts(self, name: str) -> list[str]:
        """Saved with the weights, so that they are never run as another kind of classifier."""
        method, _, learner = name.split("/")
        parts = self.instances[method], self.learners[learner]
        return [getattr(part, "__name__", type(part).__name__) for part in parts]

    def _learned(self, state: State, name: str) -> State:
        saved = state["classifiers"].get(name)
        if saved is None or list(saved["parts"]) != self._parts(name):
            raise AnaphoraError(
                f"The weights hold no classifier {name} made with "
                f"{' and '.join(self._parts(name))}. {_RETRAIN}"
            )
        return saved["learned"]


def profile_of(table: MentionTable, state: State) -> Profile:
    if "format" not in state:
        raise AnaphoraError(f"The weights are those of another model or pool. {_RETRAIN}")
    if state["format"] > FORMAT:
        raise AnaphoraError("The weights are newer than this release. Upgrade spacy_anaphora.")
    return Profile(table, get_wordnet(state["wordnet"], table.rules.code))


def log_odds(probability: Floats) -> Floats:
    probability = np.minimum(probability, 1 - 1e-7, dtype=np.float64)
    return np.log(probability / (1 - probability))


def _plain(attributes: list[Attribute]) -> list[list[str]]:
    return [[each.name, *each.labels] for each in attributes]


def _attributes(state: State, feature_set: str) -> list[Attribute]:
    return [Attribute(name, tuple(labels)) for name, *labels in state["attributes"][feature_set]]


def build_pair_classifier(
    instances: InstanceMethod, features: FeatureSet, learner: Learner, wordnet: Path | str | None
) -> AntecedentModel:
    """One classifier as a model for antecedent_ranker. A pair that it rejects scores -inf."""
    one = PairClassifiers(
        {"instances": instances}, {"features": features}, {"learner": learner}, wordnet
    )
    attrs = {"weights": "ng2005_baseline", "fit": partial(_fit, one), "state": {}}
    return Model("pair_classifier", partial(_forward, one), attrs=attrs)


def _fit(one: PairClassifiers, model: Model, batches: Any) -> None:
    model.attrs["state"] = one.fit(batches, one.names)


def _forward(one: PairClassifiers, model: Model, problem: Problem, is_train: bool) -> Any:
    table, pairs = problem
    state, usable = model.attrs["state"], np.flatnonzero(can_corefer(table, pairs))
    scores = np.full(len(pairs.anaphor), -np.inf)
    profile = profile_of(table, state)
    for chunk, some in in_chunks(profile, pairs.candidate[usable], pairs.anaphor[usable]):
        [(accepted, probability)] = one.judge(state, Describer(some), one.names).values()
        scores[usable[chunk][accepted]] = log_odds(probability)
    return scores, None
