"""The one vocabulary of features, for every system that learns.

A feature is a column of small whole numbers, one for each mention or pair. These functions build
such columns, and `encode` lays them out as the rows of one table of weights.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..document.annotation import Bools, Ints

Column = tuple[NDArray[Any], int]
"""Values, and how many different ones there may be."""
NamedColumn = tuple[NDArray[Any], tuple[str, ...]]
"""Values, and a name for each, for a model that people read. A count or distance has no names."""

INCOMPATIBLE, COMPATIBLE, UNKNOWN = range(3)


def agreement(values: Ints, one: Ints, other: Ints) -> Ints:
    """Whether two rows agree in, say, gender. It is UNKNOWN where the value of either is 0."""
    own, theirs = values[one], values[other]
    return np.where((own > 0) & (theirs > 0), own == theirs, np.uint8(UNKNOWN))


def differ(values: Ints, one: Ints, other: Ints) -> Bools:
    """Whether two rows are known to disagree."""
    return agreement(values, one, other) == INCOMPATIBLE


def flags(*columns: NDArray[Any]) -> Column:
    """Several yes-or-no columns as one feature with a value for each combination."""
    return cross(*((column, 2) for column in columns))


def cross(*columns: Column) -> Column:
    values, size = columns[0][0].astype(np.int32), columns[0][1]
    for other, other_size in columns[1:]:
        values, size = values * other_size + other, size * other_size
    return values, size


def capped(values: Ints, size: int) -> Column:
    return np.minimum(np.maximum(values, 0), size - 1), size


def binned(values: NDArray[Any], edges: Sequence[float]) -> Column:
    return np.searchsorted(edges, values, side="right"), len(edges) + 1


def encode(columns: Mapping[str, Column]) -> NDArray[np.int32]:
    """One row an item, and in it one table row per feature."""
    rows = np.empty((len(columns), len(next(iter(columns.values()))[0])), dtype=np.int32)
    offset = 0
    for row, (values, size) in zip(rows, columns.values(), strict=True):
        row[:] = values
        row += offset
        offset += size
    return np.ascontiguousarray(rows.T)
