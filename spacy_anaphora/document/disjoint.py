"""Joining rows into groups. A group is always named by its first row."""

import numpy as np

from .annotation import Ints
from .arrays import climb


class DisjointSets:
    """For joins that are decided one at a time (union-find).

    SciPy has such a class, but it does not name a group by its first row, and importing it would
    slow the first text of every pipeline.
    """

    def __init__(self, count: int) -> None:
        self.parent = list(range(count))

    def find(self, row: int) -> int:
        parent = self.parent
        while parent[row] != row:
            parent[row] = row = parent[parent[row]]
        return row

    def join(self, one: int, other: int) -> int:
        """Make one group of those of two rows, and return it."""
        first, second = sorted((self.find(one), self.find(other)))
        self.parent[second] = first
        return first

    def groups(self) -> Ints:
        """The group of each row."""
        return climb(np.array(self.parent, dtype=np.int64))


def connect(count: int, one: Ints, other: Ints) -> Ints:
    """The group of each of `count` rows, when every `one[i]` is joined with `other[i]`."""
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    graph = coo_matrix((np.ones(len(one)), (one, other)), (count, count))
    group = connected_components(graph, directed=False)[1]
    return np.unique(group, return_index=True)[1][group]
