"""What the learners share: their training data, and a quick way to count in it.

Data is a matrix of bytes with one row per attribute and one column per case. Equal cases are
stored once, with a weight, which changes nothing that a learner computes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

from ....document.annotation import Bools, Floats, Ints

Values = NDArray[np.uint8]
State = dict[str, Any]

_BLOCK = 100_000


@dataclass(frozen=True)
class Attribute:
    name: str
    labels: tuple[str, ...] = ()
    """The names of the values 0, 1, ... of a nominal attribute. A numeric one has none."""


class Learner(Protocol):
    def fit(self, cases: "Cases") -> State:
        """What was learned, as data for msgpack."""

    def predict(self, state: State, values: Values) -> Floats:
        """For each column of `values`, the probability that it is positive."""

    def describe(self, state: State, attributes: Sequence[Attribute]) -> str:
        """What was learned, for a person to read."""


def distinct(columns: Sequence[NDArray[Any]] | Values) -> tuple[Ints, Ints]:
    """(one case of each kind, the kind of each case), for columns of small whole numbers."""
    key, room = np.zeros(len(columns[0]), dtype=np.int64), 1
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if room * size >= 2**63:
            kinds, key = np.unique(key, return_inverse=True)
            room = len(kinds)
        key *= size
        key += column
        room *= size
    kinds, kind = np.unique(key, return_inverse=True)
    sample = np.empty(len(kinds), dtype=np.int64)
    sample[kind] = np.arange(len(kind))
    return sample, kind


class Cases:
    """A *cell* is one value of one attribute; `starts` gives each attribute's first cell."""

    def __init__(self, attributes: Sequence[Attribute], values: Values, is_positive: Bools) -> None:
        sample, kind = distinct([*values, is_positive])
        self.attributes = attributes
        self.values, self.is_positive = values.take(sample, axis=1), is_positive[sample]
        self.weight = np.bincount(kind).astype(np.float64)
        self.row = np.arange(len(sample))
        sizes = [
            len(attribute.labels) or int(column.max(initial=0)) + 1
            for attribute, column in zip(attributes, self.values, strict=True)
        ]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.owner = np.repeat(np.arange(len(sizes)), sizes)
        """For each cell, its attribute."""
        self.value = np.arange(len(self.owner)) - self.starts[self.owner]
        self.is_numeric = np.array([not attribute.labels for attribute in attributes])
        self.usual = np.array([np.bincount(each, minlength=1).argmax() for each in self.values])
        """For each attribute, its commonest value."""

    def __len__(self) -> int:
        return len(self.row)

    @cached_property
    def unusual(self) -> csr_matrix:
        """Cases by cells, without the commonest values: a fraction of the size, and as telling."""
        blocks = []
        for first in range(0, len(self), _BLOCK):
            values = self.values[:, first : first + _BLOCK].T
            case, attribute = np.nonzero(values != self.usual)
            cell = self.starts[attribute] + values[case, attribute]
            shape = len(values), len(self.owner)
            blocks.append(csr_matrix((np.ones(len(cell)), (case, cell)), shape=shape))
        return vstack(blocks, format="csr")

    def totals(self, rows: Ints, weight: Floats | None = None) -> Floats:
        """The weight of the (negative, positive) cases among `rows`."""
        weight = self.weight if weight is None else weight
        return np.bincount(self.is_positive[rows], weight[rows], minlength=2).astype(np.float64)

    def tally(self, rows: Ints, weight: Floats | None = None) -> Floats:
        """The same for each cell, as two rows."""
        own = (self.weight if weight is None else weight)[rows]
        positive = own * self.is_positive[rows]
        by_class = np.stack([own - positive, positive], axis=1)
        counts = (self.unusual[rows].T @ by_class).T
        listed = np.add.reduceat(counts, self.starts, axis=1)
        counts[:, self.starts + self.usual] = by_class.sum(axis=0)[:, None] - listed
        return counts

    def accumulate(self, counts: Floats) -> Floats:
        """From a tally, the counts of each value and the lower ones of its attribute."""
        running = np.cumsum(counts, axis=1)
        return running - (running - counts)[:, self.starts[self.owner]]


def laplace(counts: Floats) -> Floats:
    """The smoothed share of positives, from (negatives, positives) along the last axis."""
    return (counts[..., 1] + 1) / (counts.sum(axis=-1) + 2)
