"""GAP: a table with one pronoun and two names a row. Nothing else in the text was judged."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ..document.record import Range, Record
from .builder import RecordBuilder
from .report import Report, broken
from .text_files import read_lines

_COLUMNS = "id text pronoun pronoun-offset a a-offset a-coref b b-offset b-coref".split()
_HEADER = re.compile(r'pronoun[-_ ]offset"? *([\t,;|])', re.IGNORECASE)
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def recognise(path: Path, head: str) -> bool:
    return bool(_HEADER.search(head[:2000])) and "a-offset" in _plain(head[:2000])


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    header: list[str] = []
    separator = "\t"
    lines = [row for row in read_lines(path, report=report) if row[1].strip("\t ,;|")]
    if lines and not any(_HEADER.search(line) for _, line in lines):
        raise broken(path, lines[0][0], f"expected a header: {', '.join(_COLUMNS)}.")
    for number, line in lines:
        if match := _HEADER.search(line):
            separator = match[1]
            header = [_plain(cell.strip(' "')) for cell in line.split(separator)]
            if missing := [name for name in _COLUMNS if name not in header]:
                raise broken(path, number, f"the header lacks the columns {', '.join(missing)}.")
        elif header and separator in line.strip(separator):
            yield _record(_cells(line, separator, header, path, number), path, number, report)
        else:
            report.add("stray line", path, number, repr(line[:50]))


def _plain(name: str) -> str:
    return re.sub("[_ ]", "-", name.lower())


def _cells(line: str, separator: str, header: list[str], path: Path, number: int) -> dict[str, str]:
    """GAP quotes nothing and spreadsheets do; the pronoun's offset shows which this row is."""
    row = dict(zip(header, line.split(separator), strict=False))
    if _span(row, "pronoun") is None:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise broken(path, number, f"{error}.") from error
        unquoted = dict(zip(header, cells, strict=False))
        if separator != "\t" or _span(unquoted, "pronoun"):
            row = unquoted
    if any(name not in row for name in _COLUMNS):
        raise broken(path, number, f"expected {len(header)} columns, found {len(row)}.")
    return row


def _record(row: dict[str, str], path: Path, line: int, report: Report) -> Record:
    builder = RecordBuilder(row["id"].strip(), row["text"], path=path, report=report)
    for name in ("pronoun", "a", "b"):
        span = _span(row, name)
        if span is None:
            offset = row[f"{name}-offset"]
            cause = f"the text does not have {row[name]!r} at {name}-offset {offset!r}."
            raise broken(path, line, cause)
        answer = "true" if name == "pronoun" else row[f"{name}-coref"].strip()
        if answer.lower() not in _TRUTH:
            raise broken(path, line, f"{name}-coref is {answer!r}, not TRUE or FALSE.")
        builder.add_mention("pronoun" if _TRUTH[answer.lower()] else name, span, line=line)
    return builder.build(coverage="mentions")


def _span(row: dict[str, str], name: str) -> Range | None:
    """None unless the text has these words at their offset."""
    offset = re.fullmatch(r"\s*(\d{1,9})(\.0+)?\s*", row.get(f"{name}-offset", ""))
    words = row.get(name, "").strip()
    if offset is None or not words or not row.get("text", "").startswith(words, int(offset[1])):
        return None
    return int(offset[1]), int(offset[1]) + len(words)
