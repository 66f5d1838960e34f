"""Which column of a CoNLL-like file holds the words. Corpora agree only that chains come last."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..report import broken
from .blocks import Block

STANDARD = 3
"""The word's column in the shared task's layout: document, part, number, word."""

# Numbers, ranges, offsets and ids such as "t12"; then empty cells, trees and entity brackets.
_NO_WORD = re.compile(r".*\d|[-_*]?|\(.+|.+\)")


def word_columns(blocks: Sequence[Block], path: Path) -> dict[int, int]:
    """For each width of row in a file, the column of the words."""
    return {
        width: _word_column([block for block in blocks if block.width == width], path)
        for width in sorted({block.width for block in blocks})
    }


def _word_column(blocks: Sequence[Block], path: Path) -> int:
    """For documents of one width. Outside the standard layout, words are what varies most."""
    width = blocks[0].width
    if width <= 2:
        return 0
    columns = [
        [[row.columns[i] for row in block.rows if i < len(row.columns) - 1] for block in blocks]
        for i in range(width - 1)
    ]
    is_number = [_mostly([cell.isdecimal() for own in c for cell in own]) for c in columns]
    # A document's name, or a speaker who never changes, has one value in each document.
    variety = [sum(len(set(own)) - 1 for own in column if own) for column in columns]
    if width > 4 and is_number[2] and (is_number[1] or not variety[0]):
        return STANDARD
    candidates = [
        i
        for i, column in enumerate(columns)
        if variety[i] and not _mostly([bool(_NO_WORD.fullmatch(x)) for own in column for x in own])
    ]
    if not candidates:
        return 1 if is_number[0] and not is_number[1] else min(STANDARD, width - 2)
    first, best = candidates[0], max(candidates, key=variety.__getitem__)
    if best == first or all(variety[best] >= 2 * variety[i] for i in candidates if i != best):
        return best
    if first and is_number[first - 1]:
        return first
    shown = [f"column {i + 1} ({' '.join(columns[i][0][:4])[:40]!r})" for i in (first, best)]
    raise broken(
        path,
        blocks[0].rows[0].line,
        f"the words could be {' or '.join(shown)}. Keep only the words and the chains, or put "
        "the word's number just before the word.",
    )


def _mostly(answers: Sequence[bool]) -> bool:
    return 3 * sum(answers) >= 2 * len(answers) > 0
