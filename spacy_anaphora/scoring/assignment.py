"""The assignment problem on a sparse table, for CEAF and for matching mentions."""

from collections.abc import Mapping

import numpy as np


def best_pairs(gains: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The (row, column) pairs with the largest total gain, using no row or column twice.

    Gains are positive. A pair that is not listed cannot be chosen.
    """
    if len({row for row, _ in gains}) == len({column for _, column in gains}) == len(gains):
        return list(gains)

    # SciPy is slow to import, and a pipeline that only predicts never comes here.
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    pairs = np.array(list(gains))
    rows, row = np.unique(pairs[:, 0], return_inverse=True)
    columns, column = np.unique(pairs[:, 1], return_inverse=True)
    gain = np.array(list(gains.values()), dtype=np.float64)
    # The solver must match every row, so each gets a spare column that gains nothing. It takes
    # a cost of zero for a missing pair, hence the ceiling above the largest gain.
    spare = np.arange(len(rows))
    cost = gain.max() + 1 - np.concatenate([gain, np.zeros(len(rows))])
    cells = np.concatenate([row, spare]), np.concatenate([column, spare + len(columns)])
    row, column = min_weight_full_bipartite_matching(csr_matrix((cost, cells)))
    real = column < len(columns)
    return list(zip(rows[row[real]].tolist(), columns[column[real]].tolist(), strict=True))
