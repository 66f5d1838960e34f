"""CoNLL-2012, the format of OntoNotes and of the official scorer.

The shared task's layout has the word in the fourth column. Shorter layouts (GUM's has three
columns) have it just before the chains. The format has no place for white space, so the files that
we write mark it in the frameset column, and for other files it is guessed.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...document.record import Range, Record
from ..builder import RecordBuilder, quote
from ..report import Report
from ..surface.spacing import (
    detokenise,
    join,
    marked_gap,
    parse_marks,
    sentence_ranges,
    spacing_marks,
    unescape_spaces,
)
from .brackets import bracket_cells, segment
from .columns import Block, Row, first_rows, read_blocks, read_mentions, words_of

_NAME_AND_PART = re.compile(r"\((.*)\)\s*;?\s*(?:part\s+(\d{1,9}))?")
_ID_WITH_PART = re.compile(r"(.+)_part([1-9][0-9]{0,8})")
_SPACING_COLUMN = 7


def recognise(path: Path, head: str) -> bool:
    return first_rows(head) is not None


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for block in read_blocks(path, report):
        column = 3 if block.width > 4 else block.width - 2
        words = words_of(block, column, path, report)
        text, tokens, sentences = _spelt_out(block.rows, words) or detokenise(words)
        builder = RecordBuilder(_document_id(block), text, path=path, report=report)
        for mention in read_mentions(block.rows, path, report):
            span = tokens[mention.first][0], tokens[mention.last][1]
            builder.add_mention(mention.chain, span, line=mention.line)
        divided = block.has_blank or len(sentences) > 1
        yield builder.build(tokens=tokens, sentences=sentences if divided else ())


def write(records: Iterable[Record], *, lang: str, report: Report) -> str:
    return "".join(f"{line}\n" for record in records for line in _lines(record, lang, report))


def _lines(record: Record, lang: str, report: Report) -> Iterator[str]:
    for reference in record.references:
        kind = f"{reference.relation.name.lower()} link"
        report.add(kind, record.id, None, quote(record.text, reference.anaphor))
    if record.coverage != "all":
        report.add("partial coverage", record.id, None, f"CoNLL cannot say {record.coverage!r}")
    name, part = " ".join(record.id.split()), 0
    if match := _ID_WITH_PART.fullmatch(name):
        name, part = match[1], int(match[2])
    sentences = segment(record, [s for c in record.clusters for s in c], lang=lang, report=report)
    tokens = [token for sentence in sentences for token in sentence]
    cells = bracket_cells(record, tokens, lambda chain, _: str(chain), str, report=report)
    marks = spacing_marks(record.text, tokens)
    first_column = re.sub(r"[ #\ufeff]", "_", name) or "_"
    yield f"#begin document ({name}); part {part:03d}"
    i = 0
    for sentence in sentences:
        for number, (start, end) in enumerate(sentence):
            word, spacing = record.text[start:end], "|".join(marks[i]) or "-"
            columns = [first_column, str(part), str(number), word, "-", "*", "-", spacing]
            yield "\t".join([*columns, "-", "-", "*", "|".join(cells[i]) or "-"])
            i += 1
        yield ""
    yield "#end document"


def _document_id(block: Block) -> str:
    match = _NAME_AND_PART.fullmatch(block.title)
    name = (match[1] if match else block.title) or block.default_id
    part = int(match[2] or 0) if match else 0
    return f"{name}_part{part}" if part else name


def _spelt_out(
    rows: list[Row], sentences: list[list[str]]
) -> tuple[str, list[Range], list[Range]] | None:
    """The exact text, if the file marks its spacing."""
    if not rows or min(len(row.columns) for row in rows) <= _SPACING_COLUMN + 1:
        return None
    marks = [parse_marks(row.columns[_SPACING_COLUMN]) for row in rows]
    gaps = [marked_gap(mark) for mark in marks]
    if all(gap is None for gap in gaps):
        return None
    text, tokens = join(
        [word for sentence in sentences for word in sentence],
        [" " if gap is None else gap for gap in gaps],
        unescape_spaces(marks[0].get("SpacesBefore", "")),
    )
    return text, tokens, sentence_ranges(tokens, [len(sentence) for sentence in sentences])
