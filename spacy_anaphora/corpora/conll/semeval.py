"""SemEval-2010 task 1, and the variants of it that Corref-PT and Summ-it++ use.

The word follows its number, in the second column, or in the third where a sentence's name ("S0")
comes first. Names and fixed phrases are one token, joined by underscores.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path, PurePosixPath

from ...document.record import Record
from ...lang import get_language
from ..builder import RecordBuilder
from ..report import Report
from ..surface.contractions import restore_surface
from .blocks import Block, first_rows, read_blocks
from .columns import Table, document_id, words_of

_SENTENCE_NAME = re.compile(r"S\d+")


def recognise(path: Path, head: str) -> bool:
    """CoNLL-2012 begins its rows with the document's name; these begin by counting the words."""
    rows = [row[1:] if _SENTENCE_NAME.fullmatch(row[0]) else row for row in first_rows(head) or ()]
    numbers = [row[0] for row in rows if len(row) > 4]
    return any(pair in (("0", "1"), ("1", "2")) for pair in pairwise(numbers)) and not all(
        row[1].isdecimal() for row in rows if len(row) > 4
    )


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for table in read_tables(path, lang=lang, report=report):
        builder = RecordBuilder(table.id, table.text, path=path, report=report)
        for mention, spans in table.mentions(path, report):
            if len(spans) > 1 and table.text[slice(*spans[-1])] == ",":
                spans.pop()
                report.note("comma trimmed from the end of a mention", path, mention.line)
            builder.add_mention(mention.chain, (spans[0][0], spans[-1][1]), line=mention.line)
        yield builder.build(tokens=table.tokens, sentences=table.sentences)


def read_tables(path: Path, *, lang: str, report: Report) -> Iterator[Table]:
    for block in read_blocks(path, report):
        column = 2 if block.rows and _SENTENCE_NAME.fullmatch(block.rows[0].columns[0]) else 1
        words, multiwords = words_of(block, column, path, report, is_numbered=block.width > 4)
        surface = restore_surface(words, get_language(lang).contractions, multiwords)
        yield Table(_document_id(block), block, words, *surface)


def _document_id(block: Block) -> str:
    """The title names the file that was annotated, sometimes with its whole path."""
    name = PurePosixPath(block.title).name if block.title.startswith("/") else ""
    name = name or document_id(block)
    return name.removesuffix(".xml").removesuffix(".txt") or block.default_id
