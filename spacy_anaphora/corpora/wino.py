"""The gender-bias test sets: a sentence a line, with one pronoun and the person that it means."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..document.record import Record
from .builder import RecordBuilder
from .report import Report, broken
from .text_files import read_lines

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")
_NUMBERED = re.compile(r"\s*(\d+)[ \xa0]+(.*\S)\s*")
_ITEM = re.compile(r"(([^.\t]+)\.([^.\t]+)\.([01])\.\w+)\.txt\"?[\s,;]+(.*\S)\s*")
_HEADER = re.compile(r'^ *"?sentid"?[ \t,;]+"?sentence\b', re.IGNORECASE | re.MULTILINE)
_NEXT_COLUMN = re.compile(r'sentence"? *([\t,;])', re.IGNORECASE)
_PRONOUN = re.compile(r"\b(he|him|his|she|her|they|them|their)\b", re.IGNORECASE)


def recognise_winobias(path: Path, head: str) -> bool:
    first = head.lstrip().partition("\n")[0]
    return bool(_NUMBERED.fullmatch(first)) and len(_BRACKETED.findall(first)) > 1


def read_winobias(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    """A line reads: 1 [The pilot] thanked the porter because [she] was late."""
    for number, line in read_lines(path, report=report):
        if not line.strip():
            continue
        match = _NUMBERED.fullmatch(line)
        found = list(_BRACKETED.finditer(match[2])) if match else []
        if not match or not found:
            raise broken(path, number, "expected a number, then a sentence with [mentions].")
        text = _BRACKETED.sub(r"\1", match[2])
        builder = RecordBuilder(f"{path.name}-{match[1]}", text, path=path, report=report)
        if "[" in text or "]" in text:
            raise broken(path, number, "unmatched bracket: each [ needs its ].")
        for earlier, mention in enumerate(found):
            start = mention.start() - 2 * earlier
            builder.add_mention(0, (start, start + len(mention[1])), line=number)
        yield builder.build(coverage="entities")


def recognise_winogender(path: Path, head: str) -> bool:
    return bool(_HEADER.search(head[:2000]))


def read_winogender(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    """An item's name gives the occupation, the other person, and which is meant (0 or 1)."""
    lines = read_lines(path, report=report)
    header = next((number for number, line in lines if _HEADER.match(line)), 0)
    more = _NEXT_COLUMN.search(lines[header - 1][1]) if header else None
    for number, line in lines:
        if not line.strip(" \t,;") or _HEADER.match(line):
            continue
        item = _ITEM.fullmatch(line.lstrip('"'))
        if item is None and number < header:
            report.add("stray line", path, number, repr(line[:50]))
            continue
        if item is None:
            raise broken(path, number, "expected occupation.other.0.gender.txt and a sentence.")
        text = _first_cell(item[5], more[1] if more else "\t")
        builder = RecordBuilder(item[1], text, path=path, report=report)
        people = [rf"\b((the|an?)\s)?{re.escape(person)}\b" for person in (item[2], item[3])]
        for chain, pattern in (*enumerate(people), (int(item[4]), _PRONOUN.pattern)):
            found = re.search(pattern, text, re.IGNORECASE)
            if found is None:
                raise broken(path, number, "the sentence lacks its pronoun or one of its people.")
            builder.add_mention(chain, found.span(), line=number)
        yield builder.build(coverage="mentions")


def _first_cell(cells: str, separator: str) -> str:
    """Without the quotes that a spreadsheet puts around it."""
    quoted = re.match(rf'"((?:[^"]|"")*)"($|{separator})', cells)
    return quoted[1].replace('""', '"') if quoted else cells.partition(separator)[0]
