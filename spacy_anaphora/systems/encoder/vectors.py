"""The vectors of mentions, kept only while a pair needs them: a book's would take a gigabyte."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...document.annotation import Candidates, Floats, Ints


class Reading(NamedTuple):
    """An encoder's vectors as the rows of a matrix of this `shape`, given a window at a time."""

    shape: tuple[int, int]
    of_mentions: Ints
    """For each mention, the rows of its first, last and head piece."""
    windows: Iterator[tuple[slice, Floats]]


class LiveVectors:
    """Serves the pairs in the order of their anaphors, and reads on as far as they need."""

    def __init__(self, reading: Reading, pairs: Candidates) -> None:
        self._reading, self._read = reading, 0
        last_use = np.full(len(reading.of_mentions), -1)
        last_use[pairs.anaphor] = pairs.anaphor
        np.maximum.at(last_use, pairs.candidate, pairs.anaphor)
        self._last_use = np.full(reading.shape[0], -1)
        np.maximum.at(self._last_use, reading.of_mentions.ravel(), last_use.repeat(3))
        # Free slots are used first, and pages that are never written take no memory.
        self._store = np.empty(reading.shape, dtype=np.float32)
        self._slot = np.zeros(reading.shape[0], dtype=np.int64)
        self._free, self._used = np.zeros(0, dtype=np.int64), 0
        self._live = np.zeros(0, dtype=np.int64)

    def take(self, mentions: Ints, last_anaphor: int) -> Floats:
        """A row for each mention. No later call may be for pairs of `last_anaphor` or before."""
        rows, start = self._reading.of_mentions[mentions], self._read
        while self._read <= rows.max():
            own, vectors = next(self._reading.windows)
            self._slot[own] = self._find_slots(len(vectors))
            self._store[self._slot[own]], self._read = vectors, own.stop
        found = self._store[self._slot[rows]].reshape(len(mentions), -1)
        live = np.r_[self._live, start : self._read]
        is_done = self._last_use[live] <= last_anaphor
        self._live, self._free = live[~is_done], np.r_[self._free, self._slot[live[is_done]]]
        return found

    def _find_slots(self, count: int) -> Ints:
        again, self._free = self._free[:count], self._free[count:]
        start, self._used = self._used, self._used + count - len(again)
        return np.r_[again, start : self._used]
