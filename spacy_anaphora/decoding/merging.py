"""Joins clusters that a decoding left apart.

A decoding asks only a cluster's first mention whether it has an antecedent. Its other mentions
have candidates too, and all their doubts together can show that two clusters are one entity.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ..document.annotation import Bools, Floats, Ints
from ..document.arrays import best_of_each, unite
from ..document.disjoint import DisjointSets
from ..mentions.supervision import Gold
from .correction import Items
from .partition import Partition, Ranking, clashes

_FAINT = 0.003


class Merges:
    """The possible merges of two clusters, as items that a correction can score.

    Each would link the one mention of the cluster `own` that has no antecedent yet to a candidate
    in the cluster `other`.
    """

    def __init__(self, ranking: Ranking, partition: Partition) -> None:
        self.ranking, self.partition = ranking, partition
        cluster, anaphor, probability = partition.cluster, ranking.anaphor, ranking.probability
        audible = np.flatnonzero((probability > _FAINT) & ranking.may_join[anaphor])
        self.evidence = audible[cluster[anaphor[audible]] != cluster[ranking.candidate[audible]]]
        couples, self.couple_of = np.unique(self._couple(self.evidence), return_inverse=True)

        is_free = ranking.may_join.copy()
        is_free[anaphor[partition.chosen]] = False
        # Where a mention is alone, its own pairs are all the evidence.
        is_joined = self.size[cluster] > 1
        pairs = np.flatnonzero(is_free[anaphor] & (is_joined[anaphor] | (probability > _FAINT)))
        pairs = pairs[np.isin(self._couple(pairs), couples)]
        keys = anaphor[pairs] * len(cluster) + cluster[ranking.candidate[pairs]]
        self.pair = pairs[best_of_each(keys, probability[pairs])]
        self.couple = np.searchsorted(couples, self._couple(self.pair))
        self.anaphor = anaphor[self.pair]
        self.own, self.other = cluster[self.anaphor], cluster[ranking.candidate[self.pair]]

    @cached_property
    def size(self) -> Ints:
        return np.bincount(self.partition.cluster, minlength=len(self.partition.cluster))

    @cached_property
    def items(self) -> Items:
        ranking, table, own, other = self.ranking, self.ranking.table, self.own, self.other
        grammar, cluster, is_phrase = table.grammar, self.partition.cluster, ~table.is_pronoun
        anaphors, candidates = ranking.anaphor[self.evidence], ranking.candidate[self.evidence]
        total, doubt = self._mass(True), _log(ranking.none[self.anaphor].astype(float))
        last = np.zeros(len(table), dtype=np.int64)
        np.maximum.at(last, cluster, table.row)
        features: dict[str, Floats | Bools] = {
            "always": np.ones(len(own)),
            "total": _log(total),
            "mean": _log(total / self.size[own]),
            "phrases": _log(self._mass(is_phrase[anaphors] & is_phrase[candidates])),
            "pair": _log(ranking.probability[self.pair]),
            "doubt": doubt,
            "forward": other > own,
            "interleaved": last[other] > own,
            "gap": np.log1p(np.abs(table.sentence[own] - table.sentence[last[other]])),
        }
        for side, clusters in (("own", own), ("other", other)):
            features[f"{side}_size"] = np.log(self.size[clusters])
            features[f"{side}_alone"] = self.size[clusters] == 1
        for name, is_so in {
            "pronoun": table.is_pronoun,
            "name": table.is_name,
            "speaker": grammar.person == 1,
            "hearer": grammar.person == 2,
            "person": grammar.is_person,
        }.items():
            count = np.bincount(cluster, is_so, len(table))
            features[f"{name}_first"] = is_so[self.anaphor]
            features[f"{name}_own"] = count[own] / self.size[own]
            features[f"{name}_other"] = count[other] / self.size[other]
            features[f"{name}_both"] = count[own] * count[other] > 0
        for name, keys, has_key in (
            ("head", grammar.lemma, is_phrase),
            ("name", table.head_word, table.is_name),
            ("wording", table.wording, is_phrase),
            ("series", grammar.series.astype(np.uint64), table.is_pronoun),
        ):
            sets = unite(cluster, (np.uint64(1) << keys % np.uint64(61)) * has_key)
            is_shared = features[f"same_{name}"] = sets[own] & sets[other] != 0
            features[f"different_{name}"] = (sets[own] != 0) & (sets[other] != 0) & ~is_shared
        return Items(_log(ranking.probability[self.pair]) - doubt, features)

    def judge(self, gold: Gold) -> tuple[Items, Bools, Bools]:
        """A merge is right if the commonest gold entity of both clusters is the same."""
        cluster, is_matched = self.partition.cluster, gold.entity >= 0
        both = np.stack([cluster[is_matched], gold.entity[is_matched]])
        (clusters, entities), counts = np.unique(both, axis=1, return_counts=True)
        commonest = best_of_each(clusters, counts)
        entity = -1 - np.arange(len(cluster))
        entity[clusters[commonest]] = entities[commonest]
        is_labelled = np.bincount(cluster, gold.is_labelled & gold.is_closed, len(cluster)) > 0
        is_judged = is_labelled[self.own] & is_labelled[self.other]
        return self.items, entity[self.own] == entity[self.other], is_judged

    def apply(self, probability: Floats, threshold: float) -> Partition:
        """The likeliest merges first. None puts "he" with "she", "it" or "they"."""
        clusters = DisjointSets(len(self.size))
        marks = unite(self.partition.cluster, self.ranking.marks)
        taken: dict[int, int] = {}
        for n in np.argsort(-probability, kind="stable")[: (probability > threshold).sum()]:
            first, second = clusters.find(self.own[n]), clusters.find(self.other[n])
            joint = marks[first] | marks[second]
            if first != second and self.anaphor[n] not in taken and not clashes(joint):
                marks[clusters.join(first, second)], taken[self.anaphor[n]] = joint, n
        merges = list(taken.values())
        is_kept = np.ones(len(marks), dtype=bool)
        is_kept[self.anaphor[merges]] = False
        believed = self.ranking.probability * is_kept[self.ranking.anaphor]
        believed[self.pair[merges]] = probability[merges]
        return replace(
            self.partition,
            cluster=clusters.groups()[self.partition.cluster],
            chosen=np.append(self.partition.chosen, self.pair[merges]),
            probability=believed,
        )

    def _couple(self, pairs: Ints) -> Ints:
        """A number for the two clusters of each pair, in either order."""
        cluster = self.partition.cluster
        one, other = cluster[self.ranking.anaphor[pairs]], cluster[self.ranking.candidate[pairs]]
        return np.minimum(one, other) * len(cluster) + np.maximum(one, other)

    def _mass(self, counts: Bools | bool) -> Floats:
        weights = self.ranking.probability[self.evidence] * counts
        return np.bincount(self.couple_of, weights)[self.couple].astype(float)


def _log(probability: Floats) -> Floats:
    return np.log(probability.clip(0) + 0.001)
