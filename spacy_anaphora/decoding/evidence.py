"""What the third stage says of each mention, laid out for the loop of the local ranking."""

import numpy as np

from ..document.annotation import Floats, Ints
from ..document.arrays import count_in_run, expand_ranges
from .partition import Ranking

FAINT = 0.01
_FAINT_ECHO = 0.1
# So many of an anaphor's candidates echo each other.
_ECHOING = 6

Pair = tuple[int, float, float]
"""(a candidate, its probability, its echo)"""


class Evidence:
    """The echo of two mentions is how much later anaphors divide their belief between the two.

    So the whole of an entity speaks for the link that its first mention might make.
    `waits_until` is that of `Voices`: an "I" that is still to be decided is no candidate.
    """

    def __init__(self, ranking: Ranking, waits_until: Ints) -> None:
        anaphor, candidate, count = ranking.anaphor, ranking.candidate, len(ranking.table)
        is_early = waits_until[candidate] >= anaphor
        lost = np.bincount(anaphor[is_early], ranking.probability[is_early], count)
        scale = np.where(waits_until < 0, 1 / (1 - lost).clip(FAINT), 1)
        probability = ranking.probability * scale[anaphor]
        echo = _echoes(ranking)
        kept = ((probability > FAINT) | (echo > _FAINT_ECHO)) & ~is_early
        at = np.flatnonzero(kept & ranking.may_join[anaphor])
        at = at[np.lexsort((-probability[at], anaphor[at]))]
        columns = (column[at].tolist() for column in (candidate, probability, echo))
        self._pairs: list[Pair] = list(zip(*columns, strict=True))
        self._bounds = np.searchsorted(anaphor[at], np.arange(count + 1)).tolist()
        self.none: list[float] = (ranking.none * scale).clip(0, 1).tolist()

    def pairs_of(self, row: int) -> list[Pair]:
        """The likeliest first."""
        return self._pairs[self._bounds[row] : self._bounds[row + 1]]


def _echoes(ranking: Ranking) -> Floats:
    """For each of the ranking's pairs."""
    likely, count = ranking.likely, len(ranking.table)
    likely = likely[count_in_run(ranking.anaphor[likely], np.ones(len(likely), bool)) < _ECHOING]
    anaphor, candidate = ranking.anaphor[likely], ranking.candidate[likely]
    edges = (np.searchsorted(anaphor, anaphor, side) for side in ("left", "right"))
    one, other = expand_ranges(*edges)
    root = np.sqrt(ranking.probability[likely])
    keys, slot = np.unique(candidate[one] * count + candidate[other], return_inverse=True)
    totals = np.append(np.bincount(slot, root[one] * root[other]), 0)
    sought = ranking.anaphor * count + ranking.candidate
    at = np.searchsorted(keys, sought)
    return totals[at] * (np.append(keys, -1)[at] == sought)
