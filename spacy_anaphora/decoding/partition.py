"""Decodings: from the probabilities of candidate pairs to a partition, in one pass over a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..document.annotation import Bools, Candidates, Floats, Ints, Kind, Relation, Resolution
from ..document.arrays import among, run_starts
from ..document.disjoint import DisjointSets
from ..lang.base import Gender, Number
from ..mentions.table import MentionTable
from .obeying_hints import obey_hints
from .split_antecedents import Splits, add_splits, find_splits

# Less likely pairs cannot change a decision much, and leaving them out keeps the loop short.
_NEGLIGIBLE = 0.01
_MASCULINE, _FEMININE, _NEUTER, _PLURAL = 1, 2, 4, 8
_CLASHES = {_MASCULINE: 14, _FEMININE: 13, _NEUTER: 3, _PLURAL: 3}
_EXCLUDED = [
    int(np.bitwise_or.reduce([0, *(other for mark, other in _CLASHES.items() if marks & mark)]))
    for marks in range(16)
]


def clashes(marks: Ints) -> Bools:
    """Whether an entity with these marks would be both "he" and "she", or the like."""
    return np.array(_EXCLUDED)[marks] & marks != 0


class Ranking:
    """The mentions, and the probability of each (anaphor, candidate) pair: what a decoding reads.

    For each mention, `none` is the probability that it has no antecedent, and `joins` whether a
    link would put it in its antecedent's cluster, which that of a relative pronoun does not.
    """

    def __init__(self, table: MentionTable, pairs: Candidates) -> None:
        assert pairs.probability is not None
        self.table, self.pairs = table, pairs
        self.anaphor, self.candidate = pairs.anaphor, pairs.candidate
        self.probability = pairs.probability
        self.joins = table.grammar.relation == Relation.IDENTITY
        self.none = 1 - np.bincount(self.anaphor, self.probability, len(table))

    @cached_property
    def splits(self) -> Splits:
        return find_splits(self.table, self.pairs)

    @cached_property
    def may_join(self) -> Bools:
        """For each mention, whether it is left to join a cluster once the splits are taken."""
        may_join = self.joins.copy()
        may_join[self.splits.anaphor] = False
        return may_join

    @cached_property
    def likely(self) -> Ints:
        """The pairs that matter, by anaphor, the most probable first."""
        kept = np.flatnonzero(self.probability > _NEGLIGIBLE)
        return kept[np.lexsort((-self.probability[kept], self.anaphor[kept]))]

    @cached_property
    def options(self) -> dict[int, list[tuple[int, int, float]]]:
        """For each anaphor that can join a cluster: (pair, candidate, probability)."""
        pairs = self.likely[self.joins[self.anaphor[self.likely]]]
        columns = (pairs, self.candidate[pairs], self.probability[pairs])
        options: dict[int, list[tuple[int, int, float]]] = {}
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for anaphor, option in zip(self.anaphor[pairs].tolist(), rows, strict=True):
            options.setdefault(anaphor, []).append(option)
        return options

    @cached_property
    def marks(self) -> Ints:
        """For each mention, a bit if its entity is surely masculine, feminine, neuter or plural."""
        table, grammar = self.table, self.table.grammar
        is_sure = table.is_pronoun | (grammar.is_titled & table.is_name)
        is_group = among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE, Kind.COORDINATION)
        by_gender = np.zeros(len(Gender), dtype=int)
        by_gender[1:] = _MASCULINE, _FEMININE, _NEUTER
        is_plural = is_group & (grammar.number == Number.PLURAL)
        return np.where(is_plural, _PLURAL, by_gender[grammar.gender] * is_sure)


@dataclass(frozen=True)
class Links:
    """Identity links, between any two mentions."""

    anaphor: Ints
    antecedent: Ints
    probability: Floats


@dataclass(frozen=True)
class Partition:
    """One way to divide the mentions into clusters, with the links that make it."""

    cluster: Ints
    """For each mention, the first row of its cluster."""
    chosen: Ints
    """The pairs that were joined."""
    probability: Floats | None = None
    """Of every pair, from a system that has its own opinion of them; else the ranking's stand."""
    is_split: Bools | None = None
    """For each of the ranking's splits, whether it was taken."""
    links: Links | None = None
    """In place of `chosen`, from a system that does not keep to the ranking's pairs."""
    speakers: Ints | None = None
    """For each quotation, the row of its speaker or -1, from a system that finds them."""

    def joined(self, ranking: Ranking) -> Links:
        """A chosen pair is as probable as all the anaphor's candidates in its cluster together."""
        if self.links is not None:
            return self.links
        anaphor = ranking.anaphor[self.chosen]
        return Links(anaphor, ranking.candidate[self.chosen], self.support(ranking)[anaphor])

    def believed(self, ranking: Ranking) -> Floats:
        """The probability of every pair, as this partition's system sees it."""
        return ranking.probability if self.probability is None else self.probability

    def support(self, ranking: Ranking) -> Floats:
        """For each mention, the probability of all its candidates in its cluster together."""
        inside = self.cluster[ranking.anaphor] == self.cluster[ranking.candidate]
        weights = self.believed(ranking) * inside
        return np.bincount(ranking.anaphor, weights, len(ranking.table)).astype(float)


@dataclass(frozen=True)
class Decoding:
    """Each anaphor in turn joins the likeliest cluster, unless "no antecedent" is likelier."""

    caution: float = 0.6
    """How many times likelier than "no antecedent" a noun phrase's option must be."""
    pronoun_caution: float = 0.8
    by_entity: bool = True
    """Whether an option is a cluster so far, with its candidates' probabilities added up."""
    consistent: bool = True
    """Whether to pass over an option that would put "he" with "she", "it" or "they"."""
    split: bool = True
    """Whether a plural pronoun may point to two people together."""

    def __call__(self, ranking: Ranking) -> Partition:
        table = ranking.table
        caution = np.where(table.is_pronoun, self.pronoun_caution, self.caution)
        floors = (ranking.none * caution).tolist()
        is_split = np.full(len(ranking.splits.anaphor), self.split)
        for anaphor in ranking.splits.anaphor[is_split].tolist():
            floors[anaphor] = np.inf
        marks = (ranking.marks * self.consistent).tolist()
        clusters, chosen = DisjointSets(len(table)), []
        find = clusters.find
        for anaphor, options in ranking.options.items():
            own = find(anaphor)
            excluded = _EXCLUDED[marks[own]]
            weights: dict[int, float] = {}
            pairs: dict[int, int] = {}
            for pair, candidate, probability in options:
                entity = find(candidate)
                if entity in weights:
                    weights[entity] += probability * self.by_entity
                elif not marks[entity] & excluded:
                    weights[entity], pairs[entity] = probability, pair
            best = max(weights, key=weights.__getitem__, default=own)
            if best != own and weights[best] > floors[anaphor]:
                marks[clusters.join(own, best)] = marks[own] | marks[best]
                chosen.append(pairs[best])
        return Partition(clusters.groups(), np.array(chosen, dtype=np.int64), is_split=is_split)


def choose(ranking: Ranking, partitions: Sequence[Partition], winners: Ints) -> Partition:
    """One partition of the batch, made of the winner of each Doc."""
    winner = winners[ranking.table.doc]
    cluster, probability = ranking.table.row.copy(), ranking.probability.copy()
    chosen, is_split = [], np.zeros(len(ranking.splits.anaphor), dtype=bool)
    for n in np.unique(winners).tolist():
        partition, won = partitions[n], winner == n
        cluster[won] = partition.cluster[won]
        chosen.append(partition.chosen[won[ranking.anaphor[partition.chosen]]])
        if partition.probability is not None:
            np.copyto(probability, partition.probability, where=won[ranking.anaphor])
        if partition.is_split is not None:
            is_split |= partition.is_split & won[ranking.splits.anaphor]
    return Partition(cluster, np.concatenate(chosen), probability, is_split)


def resolve(ranking: Ranking, partition: Partition) -> Resolution:
    """The partition's links, and the likeliest link of each anaphor that joins no cluster."""
    anaphor, candidate, probability = ranking.anaphor, ranking.candidate, ranking.probability
    best = ranking.likely[run_starts(anaphor[ranking.likely])]
    best = best[~ranking.joins[anaphor[best]]]
    best = best[probability[best] > ranking.none[anaphor[best]]]
    links = partition.joined(ranking)
    anaphors = np.append(links.anaphor, anaphor[best])
    order = np.argsort(anaphors, kind="stable")
    resolution = Resolution(
        cluster=partition.cluster,
        anaphor=anaphors[order],
        antecedent=np.append(links.antecedent, candidate[best])[order],
        relation=ranking.table.grammar.relation[anaphors[order]],
        probability=np.append(links.probability, probability[best])[order].clip(0, 1),
    )
    if partition.is_split is not None:
        resolution = add_splits(resolution, ranking.splits, partition.is_split)
    return obey_hints(ranking.table, resolution, lambda: ranking.options)
