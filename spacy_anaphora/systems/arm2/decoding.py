"""The decoding of ARM 2.0: each anaphor takes its likeliest candidate, with no threshold."""

from ...decoding.partition import Partition, Ranking
from ...document.arrays import best_of_each
from ...document.disjoint import connect


def join_best_candidates(ranking: Ranking) -> Partition:
    """Of equally likely candidates, the first in the anaphor's list wins."""
    best = best_of_each(ranking.anaphor, ranking.probability)
    chosen = best[ranking.joins[ranking.anaphor[best]]]
    cluster = connect(len(ranking.table), ranking.anaphor[chosen], ranking.candidate[chosen])
    return Partition(cluster, chosen)
