"""CoNLL-2012: a token a line, and chains as brackets in the last column.

The shared task's layout has the word in the fourth column. Shorter layouts (GUM's has three
columns) have it after the token's number.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .builder import RecordBuilder
from .record import Range, Record
from .report import Report, broken
from .spacing import detokenise, join, marked_gap, parse_marks, sentence_ranges, unescape_spaces
from .text_files import read_lines

_BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_NAME_AND_PART = re.compile(r"\((.*)\)\s*;?\s*(?:part\s+(\d+))?")
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)\|?")
_NO_CHAIN = ("", "-", "_", "*")
# GUM writes type, number and name: (person-3-Ada_Lovelace). Only the number is always there.
_TYPED_LABEL = re.compile(r"[a-z]+-(\d+)(?:-.*)?")
SPACING_COLUMN = 7


@dataclass(frozen=True)
class Row:
    line: int
    columns: list[str]


@dataclass
class Block:
    """The rows of one document, by sentence."""

    id: str
    sentences: list[list[Row]] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for sentence in self.sentences for row in sentence]


def recognise(path: Path, head: str) -> bool:
    return any(_BEGIN.match(line.strip()) for line in head.split("\n", 50)[:50])


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for block in read_blocks(path, report):
        rows = block.rows
        column = _word_column(rows)
        words = [[row.columns[column] for row in sentence] for sentence in block.sentences]
        text, tokens, sentences = _spelt_out(rows, words) or detokenise(words)
        builder = RecordBuilder(block.id, text, path=path, report=report)
        add_chains(builder, rows, tokens, path, report)
        yield builder.build(tokens=tokens, sentences=sentences if len(sentences) > 1 else ())


def read_blocks(path: Path, report: Report) -> Iterator[Block]:
    block: Block | None = None
    count, new_sentence = 0, True
    for number, line in read_lines(path, report=report):
        stripped = line.strip()
        begin = _BEGIN.match(stripped)
        if begin or _END.match(stripped):
            if block is not None:
                yield block
            count += bool(begin)
            block = Block(_document_id(begin[1], path, count)) if begin else None
            new_sentence = True
        elif not stripped:
            new_sentence = True
        elif stripped.startswith("#"):
            continue
        elif block is None:
            report.add("line outside a document", path, number, repr(stripped[:50]))
        else:
            columns = [c.strip(" ") for c in line.split("\t")] if "\t" in line else line.split()
            if len(columns) < 2:
                raise broken(path, number, "expected a word and its chains.")
            if new_sentence:
                block.sentences.append([])
            block.sentences[-1].append(Row(number, columns))
            new_sentence = False
    if block is not None:
        yield block


def add_chains(
    builder: RecordBuilder, rows: list[Row], tokens: list[Range], path: Path, report: Report
) -> None:
    """Pair the brackets of the last column. Mentions of one chain nest, the inner closing first."""
    pending: dict[str, list[tuple[int, int]]] = {}
    for row, (start, end) in zip(rows, tokens, strict=True):
        cell = row.columns[-1]
        if cell in _NO_CHAIN:
            continue
        for opens, label, closes in _BRACKET.findall(cell):
            typed = _TYPED_LABEL.fullmatch(label)
            chain = typed[1] if typed else label
            if opens:
                pending.setdefault(chain, []).append((start, row.line))
            if closes and pending.get(chain):
                first, line = pending[chain].pop()
                builder.add_mention(chain, (first, end), line=line)
            elif closes:
                report.add("unmatched bracket", path, row.line, f"{label}) was never opened")
            elif not opens:
                raise broken(path, row.line, f"the last column, {cell!r}, holds no chains.")
    for chain, starts in pending.items():
        for _, line in starts:
            report.add("unmatched bracket", path, line, f"({chain} is never closed")


def _document_id(title: str, path: Path, count: int) -> str:
    title = title.strip()
    if match := _NAME_AND_PART.fullmatch(title):
        title = f"{match[1]}_{int(match[2])}" if match[2] and int(match[2]) else match[1]
    return title or (path.stem if count == 1 else f"{path.stem}_{count}")


def _word_column(rows: list[Row]) -> int:
    width = min((len(row.columns) for row in rows), default=0)
    return 3 if width > 4 else width - 2


def _spelt_out(
    rows: list[Row], sentences: list[list[str]]
) -> tuple[str, list[Range], list[Range]] | None:
    """The exact text, if the file is one of ours, which mark their spacing in a spare column."""
    if not rows or min(len(row.columns) for row in rows) <= SPACING_COLUMN + 1:
        return None
    marks = [parse_marks(row.columns[SPACING_COLUMN]) for row in rows]
    gaps = [marked_gap(mark) for mark in marks]
    if all(gap is None for gap in gaps):
        return None
    text, tokens = join(
        [word for sentence in sentences for word in sentence],
        [" " if gap is None else gap for gap in gaps],
        unescape_spaces(marks[0].get("SpacesBefore", "")),
    )
    return text, tokens, sentence_ranges(tokens, [len(sentence) for sentence in sentences])
