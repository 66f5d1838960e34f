"""Marks that quote their words, which shows how a tool counted its offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...document.record import Range
from ..builder import quote
from ..report import Report, broken
from .graph import letters
from .offsets import Counting, other_countings


@dataclass(frozen=True)
class Quotation:
    """`pieces` are offsets as the file has them. `words` is empty if it quotes none."""

    id: str
    type: str
    pieces: list[Range]
    words: str
    line: int


def placed(mark: Quotation, counting: Counting) -> list[Range]:
    """The pieces as ranges of the text; none if one of them is no range."""
    pieces = []
    for offsets in mark.pieces:
        start, end = map(counting.position, offsets)
        if start is None or end is None or start > end:
            return []
        pieces.append((start, end))
    return pieces


def _fits(mark: Quotation, text: str, counting: Counting) -> bool:
    pieces = placed(mark, counting)
    words = letters("".join(text[start:end] for start, end in pieces))
    return bool(pieces) and letters(mark.words) in ("", words)


def fitting_counting(marks: Sequence[Quotation], text: str, path: Path, report: Report) -> Counting:
    """The way of counting under which every annotation covers the words that it quotes."""
    best = 0
    for attempt, counting in enumerate(other_countings(text)):
        fitting = next((i for i, m in enumerate(marks) if not _fits(m, text, counting)), None)
        if fitting is None:
            if attempt:
                report.note("offsets counted another way", path, None, counting.name)
            return counting
        best = max(best, fitting)
    mark = marks[best]
    start, end = mark.pieces[0][0], mark.pieces[-1][1]
    found = f"has {quote(text, (start, end))}" if end <= len(text) else "has ended"
    raise broken(
        path,
        mark.line,
        f"{mark.id} quotes {mark.words[:50]!r}, but from {start} to {end} the text {found}. "
        "Was the text changed after it was annotated?",
    )
