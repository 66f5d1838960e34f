"""brat's stand-off format: NAME.ann points into NAME.txt by character offsets.

brat has no one way of writing coreference. Chains are read from relations, from equivalence
lines, and from LitBank's habit of marking a mention a second time with its entity as the type.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ...document.record import Range, Record
from ..builder import RecordBuilder
from ..report import Report, broken
from ..text_files import read_lines
from . import litbank_tsv
from .graph import NUMBERED_CHAIN, Graph, companion_text, links_to_write, marks_to_write, meaning
from .offsets import as_stored, code_points
from .quotations import Quotation, fitting_counting, placed

_TEXT_BOUND = re.compile(
    r"(T\S*)\s+(\S+)\s+(\d{1,12}\s+\d{1,12}(?: *; *\d{1,12}\s+\d{1,12})*)(?:\s(.*))?"
)
_RELATION = re.compile(r"R\S*\s+(\S+)\s+([^\s:]+):(\S+)\s+([^\s:]+):(\S+)(?:\s.*)?")
_ID = re.compile(r"([TREAMN])\d\S*\s|([*#])")
_UNREAD = {"E": "event", "A": "attribute", "M": "attribute", "N": "normalisation", "#": "comment"}
_LITBANK_TYPE = re.compile(r"(PROP|NOM|PRON)_(PER|FAC|GPE|LOC|ORG|VEH)")
_LITBANK_ENTITY = re.compile(r".*-\d+")
_LAYOUT_TYPES = ("sentence", "token", "paragraph")
# What Python's splitlines() breaks at, and so brat.
_ONE_LINE = re.compile("[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def recognise(path: Path, head: str) -> bool:
    if path.suffix.lower() != ".ann" or litbank_tsv.recognise(path, head):
        return False
    return not head.strip() or any(_TEXT_BOUND.match(line.strip()) for line in head.split("\n"))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    if path.suffix.lower() == ".txt":
        raise broken(path, None, f"this is the text. Give {path.with_suffix('.ann').name} instead.")
    lines = [(n, line.strip()) for n, line in read_lines(path, report=report) if line.strip()]
    if lines and litbank_tsv.recognise(path, lines[0][1]):
        yield from litbank_tsv.read(path, lang=lang, report=report)
        return
    text = companion_text(path, ".txt", report=report)
    bounds, links = _sort_lines(lines, path, report)
    counting = fitting_counting(bounds, text, path, report)
    builder = RecordBuilder(path.stem, text, path=path, report=report)
    graph = Graph(builder)
    is_litbank = any(_LITBANK_TYPE.fullmatch(bound.type) for bound in bounds)
    typed = {tuple(b.pieces): b.id for b in bounds if _LITBANK_TYPE.fullmatch(b.type)}
    for bound in bounds:
        names_entity = is_litbank and _LITBANK_ENTITY.fullmatch(bound.type)
        if names_entity and tuple(bound.pieces) in typed:
            graph.add_to_chain(typed[tuple(bound.pieces)], bound.type)
            continue
        graph.add_mark(bound.id, placed(bound, counting), type=bound.type, line=bound.line)
        if names_entity or NUMBERED_CHAIN.fullmatch(bound.type):
            graph.add_to_chain(bound.id, bound.type)
    for number, line in links:
        _add_link(graph, number, line, path, report)
    graph.finish()
    yield builder.build(coverage="entities" if is_litbank else "all")


def write_files(record: Record, *, lang: str, report: Report) -> dict[str, str | bytes]:
    lines, at = [], code_points(record.text).offsets
    ids: dict[Range, str] = {}
    for span, type in marks_to_write(record, report=report).items():
        ids[span] = f"T{len(ids) + 1}"
        # An annotation is one line, so brat itself cuts a range at every line break.
        pieces = list(_ONE_LINE.finditer(record.text, *span))
        offsets = ";".join(f"{at[piece.start()]} {at[piece.end()]}" for piece in pieces)
        lines.append(f"{ids[span]}\t{type} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n")
    for number, (name, anaphor, antecedent) in enumerate(links_to_write(record), 1):
        lines.append(f"R{number}\t{name} Arg1:{ids[anaphor]} Arg2:{ids[antecedent]}\n")
    return {".txt": as_stored(record.text), ".ann": "".join(lines)}


def _sort_lines(
    lines: list[tuple[int, str]], path: Path, report: Report
) -> tuple[list[Quotation], list[tuple[int, str]]]:
    """The text-bound annotations that may be mentions, and the lines that link them."""
    bounds, links, triggers = [], [], set()
    if lines and not any(_ID.match(line) for _, line in lines):
        raise broken(path, lines[0][0], "no line of this file is a brat annotation.")
    for number, line in lines:
        start = _ID.match(line)
        kind = start[1] or start[2] if start else None
        if kind == "T":
            bounds.append(_text_bound(line, path, number))
        elif kind in ("R", "*"):
            links.append((number, line))
        elif kind == "E":
            triggers.update(re.findall(r":(\S+)", line)[:1])
            report.add("event", path, number, repr(line[:50]))
        elif kind:
            report.note(f"{_UNREAD[kind]} not read", path, number, repr(line[:50]))
        else:
            report.add("stray line", path, number, repr(line[:50]))
    linked = {id for _, line in links for id in re.split(r"[\s:]+", line)}
    mentions = []
    for bound in bounds:
        if bound.id not in linked and (bound.id in triggers or bound.type.lower() in _LAYOUT_TYPES):
            report.note("annotation that is no mention", path, bound.line, bound.type)
        else:
            mentions.append(bound)
    return mentions, links


def _text_bound(line: str, path: Path, number: int) -> Quotation:
    match = _TEXT_BOUND.fullmatch(line)
    if match is None:
        cause = f"expected id, type, offsets and text, as in 'T1 Mention 0 3 Ada': {line[:50]!r}"
        raise broken(path, number, cause)
    numbers = [int(digits) for digits in re.findall(r"\d+", match[3])]
    pieces = list(zip(numbers[::2], numbers[1::2], strict=True))
    return Quotation(match[1], match[2], pieces, match[4] or "", number)


def _add_link(graph: Graph, number: int, line: str, path: Path, report: Report) -> None:
    if match := _RELATION.fullmatch(line):
        name, ids = match[1], [match[3], match[5]]
        if match[2].lower().startswith(("arg2", "antecedent")):
            ids.reverse()
    elif line.startswith("*") and len(fields := line.split()) > 3:
        name, ids = fields[1], fields[2:]
    else:
        cause = f"expected 'R1 Coreference Arg1:T2 Arg2:T1' or '* Equiv T1 T2': {line[:50]!r}"
        raise broken(path, number, cause)
    relation = meaning(name)
    if relation is None:
        report.add("link of another type", path, number, name)
    else:
        graph.add_link(relation, ids, line=number)
