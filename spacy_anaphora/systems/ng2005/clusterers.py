"""From the pairs that a classifier calls coreferent to a partition.

A clusterer gets those links, with their probabilities, and says which to keep. The partition is
their transitive closure.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...decoding.partition import Partition, Ranking
from ...document.annotation import Bools, Candidates, Floats, Ints
from ...document.arrays import run_max
from ...document.disjoint import connect
from .all_pairs import can_corefer

Clusterer = Callable[[Candidates], Bools]


def closest_first(links: Candidates) -> Bools:
    return _is_highest(links.anaphor, links.candidate)


def best_first(links: Candidates) -> Bools:
    """The nearest of the most probable."""
    assert links.probability is not None
    is_best = _is_highest(links.anaphor, links.probability)
    return _is_highest(links.anaphor, np.where(is_best, links.candidate, -1))


def aggressive_merge(links: Candidates) -> Bools:
    return np.ones(len(links.anaphor), dtype=bool)


def _is_highest(anaphor: Ints, values: Ints | Floats) -> Bools:
    return values == run_max(anaphor, values)


def cluster_links(
    ranking: Ranking, accepted: Ints, probability: Floats, clusterer: Clusterer
) -> Partition:
    """`accepted` indexes the ranking's pairs. An anaphor's link is the best of those it keeps."""
    count = len(ranking.table)
    anaphor, candidate = ranking.anaphor[accepted], ranking.candidate[accepted]
    kept = np.flatnonzero(clusterer(Candidates(anaphor, candidate, probability)))
    links = Candidates(anaphor[kept], candidate[kept], probability[kept])
    chosen = accepted[kept[best_first(links)]]
    return Partition(connect(count, links.anaphor, links.candidate), chosen)


@dataclass(frozen=True)
class LinkDecoding:
    """For a model that gives the pairs that it rejects the probability 0."""

    clusterer: Clusterer

    def __call__(self, ranking: Ranking) -> Partition:
        accepted = np.flatnonzero(
            (ranking.probability > 0) & can_corefer(ranking.table, ranking.pairs)
        )
        return cluster_links(ranking, accepted, ranking.probability[accepted], self.clusterer)
