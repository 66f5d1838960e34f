"""A pool: named systems that each propose a partition, for partition_ranker to pick from.

A system, here, is any function from scored candidates to a partition, such as a `Decoding`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..document.annotation import Floats
from ..errors import AnaphoraError
from ..mentions.supervision import Gold
from .partition import Partition, Ranking, choose
from .partition_features import describe_partitions
from .ranking_svm import pick_best, score_items

System = Callable[[Ranking], Partition]
Judged = tuple[Ranking, Gold]


@dataclass(frozen=True)
class Proposals:
    """Each feature is an array of Docs by partitions."""

    partitions: dict[str, Partition]
    features: dict[str, Floats]


class Pool:
    """Systems that need no training. The first wins ties."""

    weights_name = "partition_ranker"
    """The shipped file that holds the ranker's weights, and the pool's `state`."""

    def __init__(self, systems: Mapping[str, System]) -> None:
        if not systems:
            raise AnaphoraError("The pool of partition_ranker is empty. Give it a system or more.")
        self.systems = systems

    def propose(self, ranking: Ranking, state: dict[str, Any]) -> Proposals:
        partitions = {name: system(ranking) for name, system in self.systems.items()}
        return Proposals(partitions, describe_partitions(ranking, partitions))

    def rank(
        self, ranking: Ranking, state: dict[str, Any], weights: dict[str, float]
    ) -> tuple[dict[str, Partition], Floats]:
        """The proposals, and their scores as an array of Docs by partitions."""
        proposals = self.propose(ranking, state)
        return proposals.partitions, score_items(proposals.features, weights)

    def decide(
        self, ranking: Ranking, state: dict[str, Any], weights: dict[str, float]
    ) -> Partition:
        partitions, scores = self.rank(ranking, state, weights)
        return choose(ranking, list(partitions.values()), pick_best(scores))

    def fit(self, texts: Sequence[Judged]) -> tuple[dict[str, Any], dict[int, Proposals]]:
        """Learn what the systems need, from a ranking and the gold data of each text.

        Returns that state, as data for msgpack, and proposals for the ranker to learn from, by
        the number of their text. A system must not have learned from a text that it proposes for.
        """
        return {}, {n: self.propose(ranking, {}) for n, (ranking, _) in enumerate(texts)}
