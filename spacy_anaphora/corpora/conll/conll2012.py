"""CoNLL-2012, the format of OntoNotes and of the official scorer.

The shared task's layout has the word in the fourth column. `layout` finds it in any other. The
format has no place for white space, so the files that we write mark it in the frameset column, and
for other files it is guessed.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...document.record import Range, Record
from ..builder import RecordBuilder
from ..report import Report
from ..surface.contractions import restore_surface
from ..surface.spacing import (
    detokenise,
    join,
    marked_gap,
    parse_marks,
    sentence_ranges,
    spacing_marks,
    unescape_spaces,
)
from .blocks import Row, first_rows, read_blocks
from .brackets import conll_cells, segment
from .columns import Table, document_id, words_of
from .layout import STANDARD, word_columns

_ID_WITH_PART = re.compile(r"(.+)_part([1-9][0-9]{0,8})")
_SPACING_COLUMN = 7


def recognise(path: Path, head: str) -> bool:
    return first_rows(head) is not None


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for table in read_tables(path, lang=lang, report=report):
        builder = RecordBuilder(table.id, table.text, path=path, report=report)
        for mention, spans in table.mentions(path, report):
            builder.add_mention(mention.chain, (spans[0][0], spans[-1][1]), line=mention.line)
        divided = table.block.has_blank or len(table.sentences) > 1
        yield builder.build(tokens=table.tokens, sentences=table.sentences if divided else ())


def read_tables(path: Path, *, lang: str, report: Report) -> Iterator[Table]:
    blocks = list(read_blocks(path, report))
    columns = word_columns(blocks, path)
    for block in blocks:
        column = columns[block.width]
        is_standard = block.width > 4 and column == STANDARD
        words, multiwords = words_of(block, column, path, report, is_numbered=is_standard)
        if multiwords:
            yield Table(document_id(block), block, words, *restore_surface(words, {}, multiwords))
        else:
            text, tokens, sentences = _spelt_out(block.rows, words) or detokenise(words)
            places = [[token] for token in tokens]
            yield Table(document_id(block), block, words, text, tokens, sentences, places)


def write(records: Iterable[Record], *, lang: str, report: Report) -> str:
    return "".join(f"{line}\n" for record in records for line in _lines(record, lang, report))


def _lines(record: Record, lang: str, report: Report) -> Iterator[str]:
    if record.coverage != "all":
        report.add("partial coverage", record.id, None, f"CoNLL cannot say {record.coverage!r}")
    name, part = " ".join(record.id.split()), 0
    if match := _ID_WITH_PART.fullmatch(name):
        name, part = match[1], int(match[2])
    sentences = segment(record, [s for c in record.clusters for s in c], lang=lang, report=report)
    tokens = [token for sentence in sentences for token in sentence]
    cells = conll_cells(record, tokens, report)
    marks = spacing_marks(record.text, tokens)
    first_column = re.sub(r"[ #\ufeff]", "_", name) or "_"
    yield f"#begin document ({name}); part {part:03d}"
    i = 0
    for sentence in sentences:
        for number, (start, end) in enumerate(sentence):
            word, spacing = record.text[start:end], "|".join(marks[i]) or "-"
            columns = [first_column, str(part), str(number), word, "-", "*", "-", spacing]
            yield "\t".join([*columns, "-", "-", "*", cells[i] or "-"])
            i += 1
        yield ""
    yield "#end document"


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
