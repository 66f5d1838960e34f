"""Revises the probabilities of a partition's links, so that they are right as often as they say."""

from dataclasses import replace

import numpy as np

from ..document.annotation import Bools, Floats, Ints
from ..mentions.supervision import Gold, label_pairs
from ..mentions.table import MentionTable
from .correction import Items
from .partition import Partition, Ranking


def describe_links(table: MentionTable, anaphor: Ints, probability: Floats) -> Items:
    """Each kind of anaphor gets a curve of its own."""
    likely = probability.clip(0.001, 0.999)
    log_odds = np.log(likely / (1 - likely))
    features: dict[str, Floats | Bools] = {}
    is_pronoun, is_third = table.is_pronoun[anaphor], table.grammar.person[anaphor] == 3
    for name, is_so in {
        "third": is_pronoun & is_third,
        "speaking": is_pronoun & ~is_third,
        "phrase": ~is_pronoun,
        "name": table.is_name[anaphor],
    }.items():
        features |= {name: is_so, f"{name}_slope": is_so * log_odds}
    return Items(log_odds, features)


class ChosenPairs:
    """The links of one partition, as items whose probability a correction can revise."""

    def __init__(self, ranking: Ranking, partition: Partition) -> None:
        self.ranking, self.partition = ranking, partition
        self.anaphor = ranking.anaphor[partition.chosen]
        self.support = partition.support(ranking)[self.anaphor]
        self.items = describe_links(ranking.table, self.anaphor, self.support)

    def judge(self, gold: Gold) -> tuple[Items, Bools, Bools]:
        """(the items, which are right, which the gold data says anything about)"""
        ranking, chosen = self.ranking, self.partition.chosen
        labels = label_pairs(ranking.table, ranking.pairs, gold)
        is_asked = np.isin(ranking.anaphor, labels.pairs.anaphor)
        is_right, is_judged = np.zeros((2, len(is_asked)), dtype=bool)
        is_right[is_asked], is_judged[is_asked] = labels.is_right, labels.is_judged
        return self.items, is_right[chosen], is_judged[chosen]

    def apply(self, probability: Floats) -> Partition:
        factor = np.ones(len(self.ranking.table), dtype=np.float32)
        factor[self.anaphor] = probability / self.support
        believed = self.partition.believed(self.ranking)
        return replace(self.partition, probability=believed * factor[self.ranking.anaphor])
