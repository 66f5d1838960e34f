"""Cluster ranking (Rahman and Ng 2009).

From left to right, a linear ranking SVM puts each mention in one of the clusters so far, or starts
a new one. A cluster is described by how many of its members have each value of each pair feature
with the mention: under half, at least half, or all. None is the reference, and has no weight.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from thinc.api import Model

from ...decoding.hinge import fit_hinge
from ...document.annotation import Floats, Ints
from ...document.arrays import run_starts
from ...errors import AnaphoraError
from ...mentions.columns import Column, binned, cross, encode, flags
from ...mentions.supervision import Labels
from ...mentions.table import MentionTable
from ..base import AntecedentModel, Problem
from .all_pairs import can_corefer
from .mention_pairs import MentionPairs, in_chunks
from .pair_classifiers import FORMAT, profile_of
from .profile import Profile
from .wordnet import read_table

_CELLS = 1024
"""Room for the values of all pair features. A new entity's weights come after theirs."""
_SHARES = 3
_WIDTH = _CELLS * (_SHARES + 1)
# There are too many wrong options to learn from all. Each round adds those that now score highest.
_ROUNDS = 4
_RIVALS = 2


def build_cluster_ranker(cost: float, slack: float, wordnet: Path | str | None) -> AntecedentModel:
    """A mention's pair with the nearest member of its cluster scores the margin; the rest -inf.

    `slack` is added to the margin over a new entity, which the SVM alone chooses too often.
    """
    if cost <= 0:
        raise AnaphoraError(f"The cluster ranker's `cost` is {cost}; it must be more than 0.")
    fit = partial(_fit, cost=cost, wordnet=wordnet)
    attrs = {"weights": "ng2005_cluster_ranker", "fit": fit, "state": {}}
    return Model("cluster_ranker", partial(_forward, slack), attrs=attrs)


def _mention_columns(profile: Profile) -> dict[str, Column]:
    grammar = profile.table.grammar
    return {
        "number": (grammar.number, 3),
        "gender": (profile.gender, 4),
        "pronoun": flags(profile.table.is_pronoun),
        "nested": flags(profile.is_embedded),
        "class": (profile.semantic_class, 12),
        "animacy": (profile.animacy, 3),
        "nominative": (grammar.series, 16),
    }


def _pair_columns(pairs: MentionPairs) -> dict[str, Column]:
    profile, table = pairs.profile, pairs.table
    pronouns = pairs.both(table.is_pronoun)
    shared, of_earlier, of_later = pairs.modifiers
    columns = {
        "head": flags(pairs.same_head),
        "string": flags(pairs.same_core),
        "substring": flags(pairs.substring),
        "pronoun_string": flags(pronouns, pronouns & pairs.same_core),
        "name_string": flags(pairs.names, pairs.names & pairs.same(profile.name)),
        "phrase_string": flags(pairs.phrases, pairs.phrases & pairs.same(profile.text)),
        "modifiers": flags(shared < of_earlier, shared < of_later),
        "pronoun_type": (pairs.agree(table.grammar.series), 3),
        "number": (pairs.number, 3),
        "gender": (pairs.gender, 3),
        "agreement": cross((pairs.number, 3), (pairs.gender, 3)),
        "animacy": (pairs.animacy, 3),
        "both_pronouns": (pairs.count(table.is_pronoun), 3),
        "both_names": (pairs.count(table.is_name), 3),
        "maximal": flags(pairs.same_phrase),
        "span": flags(pairs.nested),
        "indefinite": flags(profile.is_indefinite[pairs.later] & ~pairs.apposition),
        "apposition": flags(pairs.apposition),
        "copula": flags(pairs.predication),
        "class": (pairs.semantic_class, 3),
        "alias": flags(pairs.alias),
        "distance": binned(pairs.gap(table.sentence), (1, 2, 3, 5, 10)),
    }
    for name, (values, size) in profile.derive(_mention_columns).items():
        joined = cross((values[pairs.later], size), (values[pairs.earlier], size))
        columns[f"joined_{name}"] = joined
    return columns


@dataclass(frozen=True)
class _Options:
    """One mention's choice. The options are clusters, then the new entity."""

    mention: int
    nearest: Ints
    """For each cluster, the mention's pair with its nearest member."""
    option: Ints
    feature: Ints
    """With `option`, the features that are on."""

    def features_of(self, option: int) -> Ints:
        return self.feature[self.option == option].astype(np.int16)

    def scores(self, weights: Floats) -> Floats:
        return np.bincount(self.option, weights[self.feature]).astype(np.float64)


def _walk(profile: Profile, earlier: Ints, later: Ints, cluster: Ints) -> Iterator[_Options]:
    """The caller fills in `cluster` as it goes."""
    own = encode(profile.derive(_mention_columns)) + _CELLS * _SHARES
    for chunk, pairs in in_chunks(profile, earlier, later):
        cells = encode(_pair_columns(pairs))
        cuts = np.flatnonzero(run_starts(pairs.later)).tolist()
        for first, stop in zip(cuts, [*cuts[1:], len(cells)], strict=True):
            mention = int(pairs.later[first])
            order = first + np.argsort(-pairs.earlier[first:stop], kind="stable")
            _, nearest, member_of, sizes = np.unique(
                cluster[pairs.earlier[order]], True, True, True
            )
            keys = member_of.astype(np.int32)[:, None] * _CELLS + cells[order]
            keys, counts = np.unique(keys, return_counts=True)
            option, cell = np.divmod(keys, _CELLS)
            share = 2 * counts // sizes[option]
            yield _Options(
                mention,
                chunk.start + order[nearest],
                np.append(option, np.full(own.shape[1], len(sizes))),
                np.append(share * _CELLS + cell, own[mention]),
            )


def _forward(slack: float, model: Model, problem: Problem, is_train: bool) -> Any:
    table, pairs = problem
    state, usable = model.attrs["state"], np.flatnonzero(can_corefer(table, pairs))
    profile = profile_of(table, state)
    if "weights" not in state:
        raise AnaphoraError("The weights are not those of a cluster ranker. Train the component.")
    earlier, cluster = pairs.candidate[usable], table.row.copy()
    margins = np.full(len(pairs.anaphor), -np.inf)
    for options in _walk(profile, earlier, pairs.anaphor[usable], cluster):
        scores = options.scores(state["weights"])
        best = scores[:-1].argmax()
        if (margin := scores[best] - scores[-1] + slack) > 0:
            pair = options.nearest[best]
            cluster[options.mention] = cluster[earlier[pair]]
            margins[usable[pair]] = margin
    return margins, None


def _fit(
    model: Model,
    batches: Iterable[tuple[MentionTable, Labels]],
    *,
    cost: float,
    wordnet: Path | str | None,
) -> None:
    texts = list(batches)
    state = {"format": FORMAT, "wordnet": read_table(wordnet, texts[0][0].rules.code)}
    weights: Floats = np.zeros(_WIDTH)
    contests: dict[tuple[int, int, int], tuple[Ints, Ints]] = {}
    for _ in range(_ROUNDS):
        for n, (table, labels) in enumerate(texts):
            for mention, rival, *features in _contests(profile_of(table, state), labels, weights):
                contests[n, mention, rival] = features[0], features[1]
        if not contests:
            raise AnaphoraError("The training texts give the cluster ranker no mention to place.")
        right, wrong = map(_indicators, zip(*contests.values(), strict=True))
        weights = fit_hinge(right - wrong, cost)
    model.attrs["state"] = state | {"weights": weights.astype(np.float32)}


def _contests(
    profile: Profile, labels: Labels, weights: Floats
) -> Iterator[tuple[int, int, Ints, Ints]]:
    """(mention, wrong option, features of the right option, of the wrong), over gold clusters."""
    usable = labels.is_judged & can_corefer(profile.table, labels.pairs)
    earlier, later = labels.pairs.candidate[usable], labels.pairs.anaphor[usable]
    is_right, cluster = labels.is_right[usable], profile.table.row.copy()
    for options in _walk(profile, earlier, later, cluster):
        right = int(np.append(is_right[options.nearest], True).argmax())
        if right < len(options.nearest):
            cluster[options.mention] = cluster[earlier[options.nearest[right]]]
        scores = options.scores(weights)
        # Of equal scores, as at the start, the new entity and the latest clusters come first.
        ranked = np.argsort(scores, kind="stable")[::-1]
        for rival in ranked[ranked != right][:_RIVALS].tolist():
            if scores[rival] > scores[right] - 1:
                yield options.mention, rival, options.features_of(right), options.features_of(rival)


def _indicators(rows: tuple[Ints, ...]) -> csr_matrix:
    bounds = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(bounds[-1]), np.concatenate(rows), bounds), (len(rows), _WIDTH))
