"""GAP: a table with one pronoun and two names a row. Nothing else in the text was judged."""

import re
from collections.abc import Iterator
from pathlib import Path

from .builder import RecordBuilder
from .record import Range, Record
from .report import Report, broken
from .text_files import read_lines

_COLUMNS = "id text pronoun pronoun-offset a a-offset a-coref b b-offset b-coref".split()
_TRUTH = {"true": True, "false": False}


def recognise(path: Path, head: str) -> bool:
    return bool(re.search(r"pronoun-offset\W+a\W+a-offset", head[:2000], re.IGNORECASE))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    lines = [(number, line) for number, line in read_lines(path, report=report) if line.strip()]
    header = lines[0][1].lower().split("\t") if lines else []
    if missing := [name for name in _COLUMNS if name not in header]:
        raise broken(path, 1, f"the header lacks the columns {', '.join(missing)}.")
    for number, line in lines[1:]:
        cells = line.split("\t")
        if len(cells) != len(header):
            raise broken(path, number, f"expected {len(header)} columns, found {len(cells)}.")
        row = dict(zip(header, cells, strict=True))
        builder = RecordBuilder(row["id"], row["text"], path=path, report=report)
        builder.add_mention("pronoun", _span(row, "pronoun", path, number), line=number)
        for name in "ab":
            answer = row[f"{name}-coref"]
            if answer.lower() not in _TRUTH:
                raise broken(path, number, f"{name}-coref is {answer!r}, not TRUE or FALSE.")
            chain = "pronoun" if _TRUTH[answer.lower()] else name
            builder.add_mention(chain, _span(row, name, path, number), line=number)
        yield builder.build(coverage="mentions")


def _span(row: dict[str, str], name: str, path: Path, line: int) -> Range:
    offset, words = row[f"{name}-offset"], row[name]
    if not offset.isdecimal() or not row["text"].startswith(words, int(offset)):
        raise broken(path, line, f"the text does not have {words!r} at {name}-offset {offset!r}.")
    return int(offset), int(offset) + len(words)
