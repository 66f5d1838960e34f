"""The container that CoNLL-2012 and SemEval-2010 share.

Documents lie between "#begin document" and "#end document", with a token a line and the chains as
brackets in the last column.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from ..report import Report, broken
from ..text_files import read_lines
from .pairing import Bracket, Bracketed, pair_brackets

_BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)")
_NO_CHAIN = ("", "-", "_", "*")
# GUM writes type, number and name: (person-3-Ada_Lovelace). Only the number is always there.
_TYPED_LABEL = re.compile(r"[a-z]+-(\d+)(?:-.*)?")


@dataclass
class Row:
    line: int
    columns: list[str]
    after_blank: bool = False


@dataclass
class Block:
    """One document. `title` is what follows "#begin document"; `width` is that of most rows."""

    title: str
    default_id: str
    rows: list[Row] = field(default_factory=list)
    width: int = 0
    has_blank: bool = False

    def sentences(self, number_column: int) -> list[list[Row]]:
        """The rows by sentence. Word numbers outrank blank lines, which editors add and remove."""
        starts = [row.after_blank for row in self.rows[1:]]
        cells = [row.columns[number_column] for row in self.rows]
        if number_column >= 0 and all(cell.isdecimal() and len(cell) < 10 for cell in cells):
            restarts = [int(b) <= min(int(a), 1) for a, b in pairwise(cells)]
            if any(restarts) or all(starts):
                starts = restarts
        sentences: list[list[Row]] = []
        for row, start in zip(self.rows, [True, *starts], strict=False):
            if start:
                sentences.append([])
            sentences[-1].append(row)
        return sentences


def first_rows(head: str) -> list[list[str]] | None:
    """The first rows in the start of a file, or None if no document begins there."""
    lines = [line.strip() for line in head.split("\n", 100)[:100]]
    if not any(_BEGIN.match(line) for line in lines):
        return None
    return [line.split() for line in lines if line and not line.startswith("#")]


def read_blocks(path: Path, report: Report) -> Iterator[Block]:
    """A file without "#begin document" is one document."""
    lines = read_lines(path, report=report)
    marked = any(_BEGIN.match(line.strip()) for _, line in lines)
    block = None if marked else Block("", path.stem)
    count, after_blank = 0, False
    for number, line in lines:
        stripped = line.strip()
        if stripped.startswith("#"):
            begin = _BEGIN.match(stripped)
            if block is not None and (begin or _END.match(stripped)):
                if begin:
                    report.note("document without an end", path, number, block.title)
                yield _tidy(block, path, report)
                block = None
            if begin:
                count += 1
                block = Block(begin[1].strip(), path.stem if count == 1 else f"{path.stem}_{count}")
        elif block is None:
            if stripped:
                report.add("stray line", path, number, repr(stripped[:50]))
        elif stripped:
            block.rows.append(Row(number, _split(line), after_blank))
            after_blank = False
        else:
            after_blank = block.has_blank = True
    if block is not None and (marked or block.rows):
        if marked:
            report.note("document without an end", path, len(lines), "is the file cut short?")
        yield _tidy(block, path, report)


def words_of(block: Block, column: int, path: Path, report: Report) -> list[list[str]]:
    """The words in a column, by sentence. Rows without one leave the block."""
    rows = []
    for row in block.rows:
        # Among many columns, a wrong one would be read without complaint: tags for words.
        if block.width > 4 and not row.columns[column - 1].isdecimal():
            raise broken(
                path,
                row.line,
                f"expected the word's number in column {column}, found "
                f"{row.columns[column - 1][:30]!r}. The number and the word are columns 3 and 4 "
                "in conll2012, and 1 and 2 in semeval.",
            )
        if column < len(row.columns) - 1 and row.columns[column].strip():
            rows.append(row)
        elif row.columns[-1] in _NO_CHAIN:
            report.note("row without a word", path, row.line)
        else:
            raise broken(path, row.line, f"there are chains, but no word in column {column + 1}.")
    block.rows = rows
    return [[row.columns[column] for row in sentence] for sentence in block.sentences(column - 1)]


def read_mentions(rows: list[Row], path: Path, report: Report) -> list[Bracketed]:
    """The mentions that the last column marks."""
    brackets = []
    for i, row in enumerate(rows):
        cell = row.columns[-1]
        if cell in _NO_CHAIN:
            continue
        if not (found := _brackets(cell)):
            raise broken(path, row.line, f"the last column, {cell[:50]!r}, is no list of chains.")
        for opens, label, closes in found:
            typed = _TYPED_LABEL.fullmatch(label)
            brackets.append(Bracket(typed[1] if typed else label, i, row.line, opens, closes))
    return pair_brackets(brackets, path, report)


def _brackets(cell: str) -> list[tuple[str, str, str]]:
    """Empty unless the whole cell is chains. A star marks a tree or an argument: (ARG0*)."""
    cell = cell.replace(" ", "")
    found = _BRACKET.findall(cell)
    whole = "".join(map("".join, found)) == cell.replace("|", "")
    sound = all((opens or closes) and not label.endswith("*") for opens, label, closes in found)
    return found if whole and sound else []


def _split(line: str) -> list[str]:
    if "\t" not in line.strip() and len(line.split()) > 1:
        return line.split()
    cells = [cell.strip(" ") for cell in line.lstrip().split("\t")]
    # An empty last column means "no chain" (LitBank), unless it is only a tab after the chains.
    last = max(i for i, cell in enumerate(cells) if cell)
    if 2 <= last < len(cells) - 1:
        numbered = re.search(r"\d", cells[last]) and _brackets(cells[last])
        if numbered or cells[last] in _NO_CHAIN:
            return cells[: last + 1]
    return cells


def _tidy(block: Block, path: Path, report: Report) -> Block:
    """Mend rows where spaces stand for tabs, and set aside lines that are no rows at all."""
    if not block.rows:
        return block
    if 2 * sum(" " in row.columns[0] for row in block.rows) > len(block.rows):
        for row in block.rows:
            row.columns = " ".join(row.columns).split()
    widths = Counter(len(row.columns) for row in block.rows)
    block.width = max(widths, key=lambda width: (widths[width], width))
    if block.width < 2:
        raise broken(path, block.rows[0].line, "expected columns: a word, and its chains last.")
    rows = []
    for row in block.rows:
        words = " ".join(row.columns).split() if len(row.columns) < block.width else []
        if len(words) == block.width:
            row.columns = words
        elif block.width <= 4 and len(words) == block.width - 1 and words[0].isdecimal():
            row.columns = [*words, ""]  # an editor trimmed the empty last column
        has_chains = row.columns[-1] in _NO_CHAIN or _brackets(row.columns[-1])
        numbered = any(cell.isdecimal() for cell in row.columns[:3])
        if len(row.columns) >= min(block.width, 5) and (has_chains or numbered):
            rows.append(row)
        elif numbered:
            cause = f"expected {block.width} columns, found {len(row.columns)}."
            raise broken(path, row.line, cause)
        else:
            report.add("stray line", path, row.line, repr(" ".join(row.columns)[:50]))
    if not rows:
        raise broken(path, block.rows[0].line, "expected columns: a word, and its chains last.")
    block.rows = rows
    return block
