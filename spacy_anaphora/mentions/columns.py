"""Nominal features, and their encoding as rows of one embedding table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..document.annotation import Ints

Column = tuple[NDArray[Any], int]
"""Values, and how many different ones there may be."""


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
