"""Candidates as the classic pronoun resolvers take them: every mention of a few sentences."""

from dataclasses import dataclass

import numpy as np

from ..document.annotation import Candidates
from ..document.arrays import expand_ranges
from ..errors import check_not_negative
from .table import MentionTable


@dataclass(frozen=True)
class SentenceWindow:
    """Only third-person anaphors get candidates."""

    sentences: int = 2
    """How many sentences before the anaphor's own."""
    ahead: int = 0
    """How many later mentions of its own sentence."""
    limit: int = 80
    """The most earlier mentions, which keeps the work linear in a text without full stops."""

    def __post_init__(self) -> None:
        check_not_negative("window", **vars(self))

    def __call__(self, table: MentionTable) -> Candidates:
        rows = np.flatnonzero(table.mentions.is_anaphor & (table.grammar.person == 3))
        sentence = table.tokens.sentence[table.first]
        first = np.searchsorted(sentence, sentence[rows] - self.sentences)
        first = np.maximum(np.maximum(first, rows - self.limit), table.bounds[table.doc[rows]])
        stop = np.searchsorted(sentence, sentence[rows], side="right")
        stop = np.minimum(stop, rows + 1 + self.ahead)
        owner, at = expand_ranges(first, stop)
        # Each anaphor's candidates run from the last in the text to the first.
        anaphor, candidate = rows[owner], (first + stop - 1)[owner] - at
        return Candidates(anaphor[anaphor != candidate], candidate[anaphor != candidate])
