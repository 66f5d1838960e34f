"""Whose turn each word is in, since one speaker's "my sister" is not another's."""

from bisect import bisect_right
from collections.abc import Hashable
from functools import cached_property

from ..document.cleaned import readable
from ..document.hints import Range, read_hints
from ..document.view import View
from ..document.words import Word

MARKS = frozenset("\" “ ” « » „ ‘ — ― `` ''".split())
"""What sets off a quotation."""


class Turns:
    """Those that the hints give; failing any, those of a transcript."""

    def __init__(self, view: View) -> None:
        self._view = view

    def speaker(self, word: Word) -> Hashable | None:
        """Equal for the words that one person utters, and None outside any turn."""
        at, _ = readable(self._view.doc).to_original(word.start, word.end)
        n = bisect_right(self._turns, at, key=lambda turn: turn[0][0]) - 1
        return self._turns[n][1] if n >= 0 and at < self._turns[n][0][1] else None

    @cached_property
    def _turns(self) -> list[tuple[Range, Hashable]]:
        if (hints := read_hints(self._view.doc)) and hints.speakers:
            return [*sorted(hints.speakers)]
        return [
            ((each.start_char, each.end_char), each.speaker.text if each.speaker else n)
            for n, each in enumerate(self._view.quotes or ())
            if not each.text.startswith((*MARKS, "'", "–", "-"))
        ]
