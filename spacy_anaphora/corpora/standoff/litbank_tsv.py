"""LitBank's tables: NAME.ann counts the lines of NAME.txt, and the tokens of each, from 0.

MENTION  id  first line  first token  last line  last token  words  entity type  form
COREF    id  entity
COP      id  id          (likewise APPOS)
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ...document.record import Record
from ..builder import RecordBuilder
from ..report import Report, broken
from ..surface.spacing import detokenise
from ..text_files import read_lines
from .graph import Graph, companion_text, letters

_MENTION = re.compile(r"MENTION\s+(\S+)" + r"\s+(\d{1,9})" * 4 + r"\s+(.*)")
_ROW = re.compile(r"^[ \t]*(MENTION|COREF)[ \t]+T\d+\s", re.MULTILINE)


def recognise(path: Path, head: str) -> bool:
    return path.suffix.lower() == ".ann" and bool(_ROW.search(head))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    source = companion_text(path, ".txt", report=report)
    words = [line.split() for line in re.split(r"\r*\n|\r", source)]
    text, tokens, sentences = detokenise(words)
    places = [(line, column) for line, row in enumerate(words) for column in range(len(row))]
    index = {place: i for i, place in enumerate(places)}
    flat = [word for row in words for word in row]
    builder = RecordBuilder(path.stem, text, path=path, report=report)
    graph = Graph(builder)
    chains = []
    for number, line in read_lines(path, report=report):
        fields = line.split()
        if match := _MENTION.fullmatch(line.strip()):
            first = index.get((int(match[2]), int(match[3])))
            last = index.get((int(match[4]), int(match[5])))
            if first is None or last is None or first > last:
                raise broken(path, number, f"the tokens of {match[1]} are not in the text.")
            found = " ".join(flat[first : last + 1])
            if letters(" ".join(match[6].split()[: last - first + 1])) != letters(found):
                raise broken(path, number, f"{match[1]} does not quote its tokens, {found[:50]!r}.")
            graph.add_mark(match[1], [(tokens[first][0], tokens[last][1])], type="", line=number)
        elif len(fields) >= 3 and fields[0] == "COREF":
            chains.append((number, fields[1], " ".join(fields[2:])))
        elif len(fields) == 3 and fields[0] in ("COP", "APPOS"):
            report.add("link of another type", path, number, fields[0].lower())
        elif fields and fields[0] in ("MENTION", "COREF"):
            raise broken(path, number, f"this {fields[0]} row lacks columns, or has a bad number.")
        elif fields:
            report.add("stray line", path, number, repr(line[:50]))
    for number, id, entity in chains:
        if id in graph.marks:
            graph.add_to_chain(id, entity)
        else:
            report.add("link to a missing mention", path, number, id)
    graph.finish()
    yield builder.build(tokens=tokens, sentences=sentences, coverage="entities")
