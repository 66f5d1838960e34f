"""Small NumPy operations that stand in for loops over tokens, mentions or pairs."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

from .annotation import Bools, Ints


class StringMap:
    """Maps a column of spaCy string hashes to integers. Unlisted strings give 0."""

    def __init__(self, values: Mapping[str, int]) -> None:
        keys = np.array([get_string_id(string) for string in values], dtype=np.uint64)
        order = np.argsort(keys)
        self._keys = keys[order]
        self._values = np.array(list(values.values()), dtype=np.int64)[order]

    @classmethod
    def of_groups(cls, groups: Mapping[Any, str]) -> "StringMap":
        """From each value to its strings, separated by spaces."""
        return cls({string: value for value, group in groups.items() for string in group.split()})

    @classmethod
    def numbering(cls, groups: Iterable[str]) -> "StringMap":
        """Numbers the groups from 1."""
        return cls.of_groups(dict(enumerate(groups, 1)))

    def __call__(self, hashes: Ints) -> Ints:
        at = np.searchsorted(self._keys, hashes) % len(self._keys)
        return np.where(self._keys[at] == hashes, self._values[at], 0)


class StringSet:
    """Tests a column of spaCy string hashes against strings separated by spaces."""

    def __init__(self, strings: str) -> None:
        self._map = StringMap.of_groups({1: strings})

    def __call__(self, hashes: Ints) -> Bools:
        return self._map(hashes) == 1


def among(column: Ints, *values: int) -> Bools:
    """`np.isin` for a few values, without its overhead on short columns."""
    found = column == values[0]
    for value in values[1:]:
        found |= column == value
    return found


def reduce_ranges(operation: np.ufunc, values: NDArray[Any], first: Ints, stop: Ints) -> Any:
    """`operation` over each `values[first:stop]`. An empty range gives 0."""
    if not len(first):
        return values[:0]
    edges = np.stack([first, np.maximum(first, stop)], axis=1).ravel()
    # reduceat also reduces from each stop to the next first; those results are skipped.
    reduced = operation.reduceat(np.append(values, values[:1]), edges)[::2]
    return np.where(stop > first, reduced, np.zeros(1, dtype=values.dtype))


def sum_ranges(values: NDArray[Any], first: Ints, stop: Ints) -> Ints:
    """The sum of each `values[first:stop]`; hashes wrap around."""
    sums = np.cumsum(values)
    sums = np.concatenate([np.zeros(1, dtype=sums.dtype), sums])
    return sums[np.maximum(first, stop)] - sums[first]


def expand_ranges(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """(range, position) for every position of every range."""
    counts = np.maximum(stop - first, 0)
    owner = np.repeat(np.arange(len(first)), counts)
    return owner, np.arange(len(owner)) + (first - np.cumsum(counts) + counts)[owner]


def last_where(marked: Bools) -> Ints:
    """For each position, the nearest marked one at or before it, or -1."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))


def next_where(marked: Bools) -> Ints:
    """For each position, the nearest marked one at or after it, or the length."""
    return len(marked) - 1 - last_where(marked[::-1])[::-1]


def run_starts(values: NDArray[Any]) -> Bools:
    """True where a run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def run_max(runs: Ints, values: NDArray[Any]) -> Any:
    """For each position, the highest of `values` within its run of equal `runs`."""
    starts = run_starts(runs)
    return np.maximum.reduceat(values, np.flatnonzero(starts))[np.cumsum(starts) - 1]


def best_of_each(group: Ints, merit: NDArray[Any]) -> Ints:
    """The position with the most merit in each group, by group. Of equals, the first."""
    order = np.lexsort((-merit, group))
    return order[run_starts(group[order])]


def count_in_run(values: Ints, counted: Bools) -> Ints:
    """For each position, how many earlier positions in its run of equal values are `counted`."""
    before: Ints = np.cumsum(counted) - counted
    return before - before[last_where(run_starts(values))]


def count_earlier(group: Ints, counted: Bools) -> Ints:
    """For each position, how many earlier positions of its group are `counted`."""
    order = np.argsort(group, kind="stable")
    counts = np.empty(len(group), dtype=np.int64)
    counts[order] = count_in_run(group[order], counted[order])
    return counts


def unite(group: Ints, sets: Ints) -> Ints:
    """At each group's number, the union of its members' sets of bits."""
    union = np.zeros_like(sets)
    np.bitwise_or.at(union, group, sets)
    return union


def climb(parent: Ints) -> Ints:
    """The root above each node of a forest in which a root is its own parent."""
    for _ in range(len(parent).bit_length()):
        above = parent[parent]
        if (above == parent).all():
            break
        parent = above
    return parent
