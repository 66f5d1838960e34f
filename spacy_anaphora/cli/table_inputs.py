"""The rows of a CSV or TSV input, as spreadsheets save them.

The header is the first line that names the text column, and that line gives the separator too.
"""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path

from ..corpora.report import Report, broken
from ..errors import AnaphoraError
from .records import FENCE, Found, Lines, Row, find_key

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"
"""A separator that no text has. In a table of one column, a comma is only a comma."""
_MOST_TITLE_LINES = 50


def starts_as_table(head: str, text_key: str) -> bool:
    """Whether the first line is plainly a header, in a file whose ending does not say."""
    first = head.partition("\n")[0]
    return not re.search(r"[,;|] ", first) and _separator(first, text_key) not in (
        None,
        _ONE_COLUMN,
    )


def has_header(head: str, text_key: str) -> bool:
    return any(_separator(line, text_key) for line in head.split("\n")[:_MOST_TITLE_LINES])


def read_table(lines: Lines, path: Path, text_key: str, report: Report) -> Iterator[Found]:
    """A row or an error for each line, or run of lines, under the header."""
    csv.field_size_limit(2**31 - 1)  # a cell may hold a book
    if (found := _find_header(lines, path, text_key)) is None:
        return
    number, line, separator = found
    header = _split(line, separator)
    if header.count(key := str(find_key(header, text_key))) > 1:
        raise broken(path, number, f'several columns are named "{key}". Rename all but one.')
    names = _distinct(header)
    for number, cells in _rows(lines, path, separator, is_padded=f"{separator} " in line):
        if isinstance(cells, AnaphoraError):
            yield cells
        elif any(cell.strip() for cell in cells[len(names) :]):
            cause = (
                f"the row has {len(cells)} cells, and the header {len(names)}. "
                f"Put a cell that holds {separator!r} in double quotes."
            )
            yield broken(path, number, cause)
        # Joined files repeat the header.
        elif any(map(str.strip, cells)) and list(map(str.strip, cells)) not in (header, [FENCE]):
            columns = zip_longest(names, header, cells[: len(names)], fillvalue="")
            values = {name: cell for name, title, cell in columns if title or cell.strip()}
            if not values[key].strip():
                report.note("row without text", path, number)
            yield Row(values, number)


def _find_header(lines: Lines, path: Path, text_key: str) -> tuple[int, str, str] | None:
    """Its number, its text and its separator; None if the file is empty."""
    first = None
    for number, line in islice((each for each in lines if each[1].strip()), _MOST_TITLE_LINES):
        if separator := _separator(line, text_key):
            return number, line, separator
        first = first or line
    if first is None:
        return None
    cause = (
        f'no column is named "{text_key}"; the file starts {first[:80]!r}. Name the column with '
        "--text-key. A file with no header and a text on each line needs --from lines."
    )
    raise broken(path, None, cause)


def _separator(line: str, text_key: str) -> str | None:
    """The one that makes a header of this line, with the most columns."""
    splits = {each: _split(line, each) for each in (_ONE_COLUMN, *_SEPARATORS)}
    fitting = [each for each, cells in splits.items() if find_key(cells, text_key) is not None]
    return max(fitting, key=lambda each: len(splits[each]), default=None)


def _split(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        return [cell.strip() for cell in cells]
    return []


def _distinct(header: list[str]) -> list[str]:
    """A column with no name, or with that of an earlier one, is told apart by its number."""
    names: dict[str, None] = {}
    taken = set(header)
    for number, name in enumerate(header, 1):
        if not name or name in names:
            name = f"{name or 'column'}_{number}"
            while name in taken:
                name += "_"
        names[name] = None
    return list(names)


def _rows(
    lines: Lines, path: Path, separator: str, *, is_padded: bool
) -> Iterator[tuple[int, list[str] | AnaphoraError]]:
    """Each row with its first line. A stray quote costs one line, not the rows that follow."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1] + "\n"

    while True:
        taken.clear()
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=is_padded, strict=True)
        cells: list[str] | AnaphoraError | None
        try:
            cells = next(reader, None)
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            number, line = taken[0]
            if separator in ("\t", _ONE_COLUMN):  # these are often written with no quoting at all
                cells = line.split(separator)
            else:
                cause = f'a quote is out of place ({error}). Inside a quoted cell, write it as "".'
                cells = broken(path, number, cause)
        if cells is None:
            return
        yield taken[0][0], cells
