"""The container of WebAnno TSV 3: layers that a header declares, and a row for each token.

A row has the token's address ("2-5"), its offsets, its form, and then the layers' columns. A row
"2-5.1" stands for a part of that token.
"""

import re
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from ...document.record import Range
from ..report import Report, broken
from ..surface.spacing import join, sentence_ranges
from ..text_files import read_lines
from .offsets import utf16_units

FORMAT = re.compile(r"^\W*#FORMAT=WebAnno TSV (\d+)", re.MULTILINE)
_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")
_ADDRESS = re.compile(r"(\d+)-\d+(\.\d+)?")
_OFFSETS = re.compile(r"(\d{1,12})-(\d{1,12})")
_ESCAPE = re.compile(r"\\(->|[\\\[\]|_;*tnr])")
_OWN_COLUMNS = 3
_LONGEST_GAP = 1000


@dataclass(frozen=True)
class Layer:
    """`kind` is SP for spans, CH for chains or RL for relations. Each feature has a column."""

    kind: str
    type: str
    features: tuple[str, ...]
    first_column: int

    @property
    def name(self) -> str:
        return self.type.rpartition(".")[2]


@dataclass
class Row:
    line: int
    address: str
    offsets: Range
    form: str
    cells: list[str]
    span: Range = (0, 0)

    def of(self, layer: Layer) -> list[str]:
        return self.cells[layer.first_column : layer.first_column + len(layer.features)]


@dataclass
class Table:
    layers: list[Layer] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    text: str = ""
    tokens: list[Range] = field(default_factory=list)
    sentences: list[Range] = field(default_factory=list)


def read_table(path: Path, report: Report) -> Table:
    table, width = Table(), 0
    lines = read_lines(path, report=report)
    versions = [(n, match[1]) for n, line in lines if (match := FORMAT.match(line))]
    if [version for _, version in versions] != ["3"]:
        cause = "expected one document, headed by #FORMAT=WebAnno TSV 3. Export it as version 3."
        raise broken(path, versions[-1][0] if versions else None, cause)
    for number, line in lines:
        line = line.strip(" \t")
        if line.startswith('"'):  # a spreadsheet quoted the cells
            line = "\t".join(x[1:-1].replace('""', '"') for x in line.split("\t")).strip()
        if layer := _LAYER.match(line):
            if table.rows:
                raise broken(path, number, "a layer is declared after the first token.")
            type, *features = layer[2].split("|")
            table.layers.append(Layer(layer[1], type, tuple(features or [""]), width))
            width += len(features or [""])
        elif _ADDRESS.match(line):
            table.rows.append(_row(line, width, path, number))
        elif line and not line.startswith("#") and number != versions[0][0]:
            if "\t" in line:
                raise broken(path, number, "expected a token's address first, as in '2-1'.")
            report.add("stray line", path, number, repr(line[:50]))
    _place(table, path)
    return table


def unescape(value: str) -> str:
    return _ESCAPE.sub(lambda m: {"t": "\t", "n": "\n", "r": "\r"}.get(m[1], m[1]), value)


def _row(line: str, width: int, path: Path, number: int) -> Row:
    cells = [cell.strip(" ") for cell in line.split("\t")]
    if len(cells) != _OWN_COLUMNS + width:
        cells = line.split()
    if len(cells) != _OWN_COLUMNS + width:
        cause = f"the header declares {_OWN_COLUMNS + width} columns, and this has {len(cells)}."
        raise broken(path, number, cause)
    address, offsets, form = cells[0], _OFFSETS.fullmatch(cells[1]), cells[2]
    if not _ADDRESS.fullmatch(address) or not offsets or int(offsets[1]) > int(offsets[2]):
        raise broken(path, number, "expected a token's address and offsets, as in '2-1 19-21'.")
    start, end = int(offsets[1]), int(offsets[2])
    # Some releases escape the form and some do not, which its length shows.
    form = form if utf16_units(form).offsets[-1] == end - start else unescape(form)
    return Row(number, address, (start, end), form, cells[_OWN_COLUMNS:])


def _place(table: Table, path: Path) -> None:
    """The file has the length of each gap between tokens, but not its characters."""
    tokens = [row for row in table.rows if "." not in row.address]
    sentence = [row.address.partition("-")[0] for row in tokens]
    gaps, end = [], 0
    for i, row in enumerate(tokens):
        size = row.offsets[0] - end
        if size < 0 or not row.form:
            raise broken(path, row.line, "this token is empty, or begins before the last one ends.")
        is_break = i > 0 and size > 1 and sentence[i] != sentence[i - 1]
        gaps.append(("\n" if is_break else " ") * min(size, _LONGEST_GAP))
        end = row.offsets[1]
    if tokens:
        table.text, table.tokens = join([row.form for row in tokens], [*gaps[1:], ""], gaps[0])
    table.sentences = sentence_ranges(table.tokens, [len([*own]) for _, own in groupby(sentence)])
    whole = {}
    for row, span in zip(tokens, table.tokens, strict=True):
        row.span, whole[row.address] = span, row
    for row in table.rows:
        if "." in row.address:
            row.span = _part(row, whole.get(row.address.partition(".")[0]), path)


def _part(row: Row, token: Row | None, path: Path) -> Range:
    if token is not None:
        counting = utf16_units(token.form)
        start, end = (counting.position(offset - token.offsets[0]) for offset in row.offsets)
        if start is not None and end is not None:
            return token.span[0] + start, token.span[0] + end
    raise broken(path, row.line, f"the part {row.address} does not lie within its token.")
