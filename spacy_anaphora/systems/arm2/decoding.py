"""The decoding of ARM 2.0: each anaphor takes its likeliest candidate, with no threshold."""

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ...decoding.partition import Partition, Ranking
from ...document.arrays import run_starts


def join_best_candidates(ranking: Ranking) -> Partition:
    """Of equally likely candidates, the first in the anaphor's list wins."""
    order = np.lexsort((-ranking.probability, ranking.anaphor))
    best = order[run_starts(ranking.anaphor[order])]
    chosen = best[ranking.joins[ranking.anaphor[best]]]
    ends, size = (ranking.anaphor[chosen], ranking.candidate[chosen]), len(ranking.table)
    _, component = connected_components(coo_matrix((np.ones(len(chosen)), ends), (size, size)))
    first_row = np.unique(component, return_index=True)[1]
    return Partition(first_row[component], chosen)
