"""A document of CoNLL-2012 or SemEval-2010 as words in a text, and the mentions on them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...document.record import Range
from ..report import Report, broken
from ..surface.contractions import Multiword
from .blocks import NO_CHAIN, Block, Row, cell_brackets
from .pairing import Bracket, Bracketed, pair_brackets

_NAME_AND_PART = re.compile(r"\((.*)\)\s*(?:;\s*)?(?:part\s+(\d{1,9}))?")
_WORD_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.\d+")


@dataclass(frozen=True)
class Table:
    """`words` are by sentence. `places` has the ranges of each row's word in the text.

    A row has several where it joins words ("São_Paulo"), and none for a dropped subject.
    """

    id: str
    block: Block
    words: list[list[str]]
    text: str
    tokens: list[Range]
    sentences: list[Range]
    places: list[list[Range]]

    def mentions(self, path: Path, report: Report) -> Iterator[tuple[Bracketed, list[Range]]]:
        """The mentions that the last column marks, each with the ranges of its words."""
        for mention in pair_brackets([*_brackets(self.block.rows, path)], path):
            rows = self.places[mention.first : mention.last + 1]
            if spans := [span for row in rows for span in row]:
                yield mention, spans
            else:
                report.add("zero mention", path, mention.line, f"of chain {mention.chain}")


def document_id(block: Block) -> str:
    """Part 3 of the document "name" is "name_part3"."""
    match = _NAME_AND_PART.fullmatch(block.title)
    name = (match[1] if match else block.title) or block.default_id
    part = int(match[2] or 0) if match else 0
    return f"{name}_part{part}" if part else name


def words_of(
    block: Block, column: int, path: Path, report: Report, *, is_numbered: bool
) -> tuple[list[list[str]], dict[int, Multiword]]:
    """The words in a column by sentence, and the multiword tokens by their first row.

    Rows without a word of their own leave the block. With `is_numbered`, every word must follow
    its number: among many columns, a wrong one would be read without complaint.
    """
    rows: list[Row] = []
    multiwords: dict[int, Multiword] = {}
    after_blank = False
    numbers = [
        row.columns[column - 1] if 0 < column <= len(row.columns) else "" for row in block.rows
    ]
    for i, (row, number) in enumerate(zip(block.rows, numbers, strict=True)):
        row.after_blank = after_blank = row.after_blank or after_blank
        has_word = column < len(row.columns) - 1 and row.columns[column].strip()
        if has_word and (size := _range_size(numbers, i)):
            if row.columns[-1] not in NO_CHAIN:
                cause = f"the token {number} has chains. Put them on its words, in the next rows."
                raise broken(path, row.line, cause)
            multiwords[len(rows)] = Multiword(row.columns[column], size)
            continue
        if is_numbered and has_word and _EMPTY_NODE.fullmatch(number):
            row.columns[column] = "_"
        elif is_numbered and not number.isdecimal():
            raise broken(
                path,
                row.line,
                f"expected the word's number in column {column}, found {number[:30]!r}. The "
                "number and the word are columns 3 and 4 in conll2012, and 1 and 2 in semeval.",
            )
        if has_word:
            rows.append(row)
            after_blank = False
        elif row.columns[-1] in NO_CHAIN:
            report.note("row without a word", path, row.line)
        else:
            raise broken(path, row.line, f"there are chains, but no word in column {column + 1}.")
    block.rows = rows
    sentences = block.sentences(column - 1)
    return [[row.columns[column] for row in sentence] for sentence in sentences], multiwords


def _range_size(numbers: list[str], i: int) -> int:
    """How many words row `i` spells, if it is numbered "3-4" and the rows 3 and 4 follow."""
    match = _WORD_RANGE.fullmatch(numbers[i])
    size = int(match[2]) - int(match[1]) + 1 if match else 0
    own = numbers[i + 1 : i + 1 + size] if size > 0 else []
    return size if match and len(own) == size > 0 and (own[0], own[-1]) == match.groups() else 0


def _brackets(rows: list[Row], path: Path) -> Iterator[Bracket]:
    for i, row in enumerate(rows):
        cell = row.columns[-1]
        if cell in NO_CHAIN:
            continue
        if not (found := cell_brackets(cell)):
            raise broken(path, row.line, f"the last column, {cell[:50]!r}, is no list of chains.")
        for opens, chain, closes in found:
            yield Bracket(chain, i, row.line, opens, closes)
