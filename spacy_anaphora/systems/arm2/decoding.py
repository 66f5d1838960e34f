"""The decoding of ARM 2.0: each anaphor takes its likeliest candidate, with no threshold."""

import numpy as np

from ...decoding.partition import Partition, Ranking
from ...document.arrays import run_starts
from ...document.disjoint import connect


def join_best_candidates(ranking: Ranking) -> Partition:
    """Of equally likely candidates, the first in the anaphor's list wins."""
    order = np.lexsort((-ranking.probability, ranking.anaphor))
    best = order[run_starts(ranking.anaphor[order])]
    chosen = best[ranking.joins[ranking.anaphor[best]]]
    cluster = connect(len(ranking.table), ranking.anaphor[chosen], ranking.candidate[chosen])
    return Partition(cluster, chosen)
