"""Revises the probabilities of a partition's links, so that they are right as often as they say."""

from dataclasses import replace

import numpy as np

from ..document.annotation import Bools, Floats
from ..mentions.supervision import Gold, label_pairs
from .correction import Items
from .partition import Partition, Ranking


class Links:
    """The links of one partition, as items whose probability a correction can revise."""

    def __init__(self, ranking: Ranking, partition: Partition) -> None:
        self.ranking, self.partition = ranking, partition
        table = ranking.table
        self.anaphor = ranking.anaphor[partition.chosen]
        self.support = partition.support(ranking)[self.anaphor]
        likely = self.support.clip(0.001, 0.999)
        log_odds = np.log(likely / (1 - likely))
        features: dict[str, Floats | Bools] = {}
        is_pronoun, is_third = table.is_pronoun[self.anaphor], table.grammar.person == 3
        for name, is_so in {
            "third": is_pronoun & is_third[self.anaphor],
            "speaking": is_pronoun & ~is_third[self.anaphor],
            "phrase": ~is_pronoun,
        }.items():
            features |= {name: is_so, f"{name}_slope": is_so * log_odds}
        self.items = Items(log_odds, features)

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
