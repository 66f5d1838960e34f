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
from .pairing import chain_name

_BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)")
NO_CHAIN = ("", "-", "_", "*")
# Between brackets, some corpora have another mark than "|": (1_(0).
_SEPARATOR = re.compile(r"(?<=\d)[_,;+](?=\()|(?<=\))[_,;+](?=.)")
_NUMBERED_BRACKET = re.compile(r"^\(\d|^\d+\*?\)|[|(]\d+\*?\)?$")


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
            # The number of a part or a sentence stays the same from word to word.
            repeats = sum(a == b for a, b in pairwise(cells))
            if (any(restarts) or all(starts)) and (2 * repeats < len(cells) or all(starts)):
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
        if stripped.startswith("#") and not _is_hash_word(stripped):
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
                _stray(stripped, number, path, report)
        elif stripped:
            block.rows.append(Row(number, _split(line), after_blank))
            after_blank = False
        else:
            after_blank = block.has_blank = True
    if block is not None and (marked or block.rows):
        if marked:
            report.note("document without an end", path, len(lines), "is the file cut short?")
        yield _tidy(block, path, report)


def cell_brackets(cell: str) -> list[tuple[str, str, str]]:
    """The (opening, chain, closing) marks of a cell; none unless the whole cell is chains."""
    cell = _SEPARATOR.sub("|", cell.replace(" ", ""))
    found = _BRACKET.findall(cell)
    if "".join(map("".join, found)) != cell.replace("|", ""):
        return []
    marks = [(opens, chain_name(label), closes) for opens, label, closes in found]
    # A star after anything but a number marks a tree or an argument: (ARG0*).
    sound = all((opens or closes) and not chain.endswith("*") for opens, chain, closes in marks)
    return marks if sound else []


def _stray(line: str, number: int, path: Path, report: Report) -> None:
    """A line that is no row may be passed over, but not if it has brackets of a mention."""
    if _NUMBERED_BRACKET.search(line.split()[-1]):
        cause = f"{line[:50]!r} seems to mark a mention, but is no row of a document."
        raise broken(path, number, cause)
    report.add("stray line", path, number, repr(line[:50]))


def _is_hash_word(line: str) -> bool:
    """Where words come first, "#" and "#tag" begin rows, and not comments."""
    *cells, last = (cell.strip() for cell in line.split("\t"))
    if not cells or " " in cells[0] or any(cell.isdecimal() for cell in cells[1:3]):
        return False
    return last in NO_CHAIN or bool(cell_brackets(last))


def _split(line: str) -> list[str]:
    if "\t" not in line.strip() and len(line.split()) > 1:
        return line.split()
    cells = [cell.strip(" ") for cell in line.lstrip().split("\t")]
    # An empty last column means "no chain" (LitBank), unless it is only a tab after the chains.
    last = max(i for i, cell in enumerate(cells) if cell)
    if 2 <= last < len(cells) - 1:
        numbered = re.search(r"\d", cells[last]) and cell_brackets(cells[last])
        if numbered or cells[last] in NO_CHAIN:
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
        has_chains = row.columns[-1] in NO_CHAIN or cell_brackets(row.columns[-1])
        numbered = any(cell.isdecimal() for cell in row.columns[:3])
        if len(row.columns) >= min(block.width, 5) and (has_chains or numbered):
            rows.append(row)
        elif numbered:
            cause = f"expected {block.width} columns, found {len(row.columns)}."
            raise broken(path, row.line, cause)
        else:
            _stray(" ".join(row.columns), row.line, path, report)
    if not rows:
        raise broken(path, block.rows[0].line, "expected columns: a word, and its chains last.")
    block.rows = rows
    return block
