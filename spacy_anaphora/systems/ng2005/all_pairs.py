"""Every earlier mention as a candidate, as mention-pair classifiers expect, within a limit."""

from dataclasses import dataclass

import numpy as np

from ...document.annotation import Bools, Candidates, Relation
from ...document.arrays import expand_ranges
from ...errors import check_not_negative
from ...mentions.candidates import Window
from ...mentions.table import MentionTable


@dataclass(frozen=True)
class AllPairs:
    limit: int
    """A text with more mentions than this gets the bounded candidates of `beyond`."""
    beyond: Window

    def __post_init__(self) -> None:
        check_not_negative("window", limit=self.limit)

    def __call__(self, table: MentionTable) -> Candidates:
        is_short = (np.diff(table.bounds) <= self.limit)[table.doc]
        asks = is_short & table.mentions.is_anaphor
        anaphor, back = expand_ranges(0 * table.row, (table.row - table.bounds[table.doc]) * asks)
        candidate = anaphor - back - 1
        if not is_short.all():
            bounded = self.beyond(table)
            kept = ~is_short[bounded.anaphor]
            anaphor = np.append(anaphor, bounded.anaphor[kept])
            candidate = np.append(candidate, bounded.candidate[kept])
            order = np.argsort(anaphor, kind="stable")
            anaphor, candidate = anaphor[order], candidate[order]
        kept = can_corefer(table, Candidates(anaphor, candidate))
        return Candidates(anaphor[kept], candidate[kept])


def can_corefer(table: MentionTable, pairs: Candidates) -> Bools:
    """The pairs that point back, between mentions of the kinds that join clusters."""
    joins = table.grammar.relation == Relation.IDENTITY
    return (pairs.candidate < pairs.anaphor) & joins[pairs.anaphor] & joins[pairs.candidate]
