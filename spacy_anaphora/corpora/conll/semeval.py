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
from .columns import Block, first_rows, read_blocks, read_mentions, words_of

_SENTENCE_NAME = re.compile(r"S\d+")


def recognise(path: Path, head: str) -> bool:
    """CoNLL-2012 begins its rows with the document's name; these begin by counting the words."""
    rows = [row[1:] if _SENTENCE_NAME.fullmatch(row[0]) else row for row in first_rows(head) or ()]
    numbers = [row[0] for row in rows if len(row) > 4]
    return any(pair in (("0", "1"), ("1", "2")) for pair in pairwise(numbers)) and not all(
        row[1].isdecimal() for row in rows if len(row) > 4
    )


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for block in read_blocks(path, report):
        column = 2 if block.rows and _SENTENCE_NAME.fullmatch(block.rows[0].columns[0]) else 1
        words = words_of(block, column, path, report)
        text, tokens, sentences, places = restore_surface(words, get_language(lang).contractions)
        builder = RecordBuilder(_document_id(block), text, path=path, report=report)
        for mention in read_mentions(block.rows, path, report):
            spans = [span for i in range(mention.first, mention.last + 1) for span in places[i]]
            if not spans:
                report.add("zero mention", path, mention.line, f"of chain {mention.chain}")
                continue
            if len(spans) > 1 and text[slice(*spans[-1])] == ",":
                spans.pop()
                report.note("comma trimmed from the end of a mention", path, mention.line)
            builder.add_mention(mention.chain, (spans[0][0], spans[-1][1]), line=mention.line)
        yield builder.build(tokens=tokens, sentences=sentences)


def _document_id(block: Block) -> str:
    """The title names the file that was annotated, sometimes with its whole path."""
    name = PurePosixPath(block.title).name if block.title.startswith("/") else block.title
    return name.removesuffix(".xml").removesuffix(".txt") or block.default_id
