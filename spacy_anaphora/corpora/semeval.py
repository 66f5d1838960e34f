"""SemEval-2010 task 1, and the variants of it that Corref-PT and Summ-it++ use.

The word follows its number, in the second column, or in the third where a sentence's name ("S0")
comes first. Names and fixed phrases are one token, joined by underscores.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path, PurePosixPath

from .builder import RecordBuilder
from .columns import Block, first_rows, pair_brackets, read_blocks, words_of
from .conllu import locate_words
from .record import Range, Record
from .report import Report
from .spacing import detokenise

_SENTENCE_NAME = re.compile(r"S\d+")
# The Catalan and Spanish data have a token for each dropped subject.
_ELIDED = "_"

_ARTICLES = "o a os as".split()
_DISTANT = "aquele aquela aqueles aquelas aquilo".split()
_PRONOUNS = "ele ela eles elas este esta estes estas isto esse essa esses essas isso".split()
# Only those that are obligatory: "em um" and "num" are both written.
_CONTRACTIONS = {
    "pt": {
        **{("de", w): f"d{w}" for w in (*_ARTICLES, *_DISTANT, *_PRONOUNS, "aí", "ali", "aqui")},
        **{("em", w): f"n{w}" for w in (*_ARTICLES, *_DISTANT, *_PRONOUNS)},
        **{("por", w): f"pel{w}" for w in _ARTICLES},
        **{("a", w): f"à{w[1:]}" if w[0] == "a" else f"a{w}" for w in (*_ARTICLES, *_DISTANT)},
    }
}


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
        text, tokens, sentences, places = _surface(words, _CONTRACTIONS.get(lang, {}))
        builder = RecordBuilder(_document_id(block), text, path=path, report=report)
        for mention in pair_brackets(block.rows, path, report):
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


def _surface(
    sentences: list[list[str]], contractions: dict[tuple[str, str], str]
) -> tuple[str, list[Range], list[Range], list[list[Range]]]:
    """The text as it was written, its tokens and sentences, and the ranges of each row's words."""
    written: list[list[str]] = []
    contents: list[list[tuple[int, str]]] = []
    row = 0
    for sentence in sentences:
        forms: list[str] = []
        for cell in sentence:
            for word in [] if cell == _ELIDED else cell.replace("_", " ").split() or [cell]:
                # A capital marks a title or a letter: "de O Globo", "de A a Z".
                if forms and (form := contractions.get((forms[-1].lower(), word))):
                    forms[-1] = form.capitalize() if forms[-1][0].isupper() else form
                    contents[-1].append((row, word))
                else:
                    forms.append(word)
                    contents.append([(row, word)])
            row += 1
        written.append(forms)
    text, tokens, sentence_spans = detokenise(written)
    places: list[list[Range]] = [[] for _ in range(row)]
    for (start, end), content in zip(tokens, contents, strict=True):
        parts = [(0, end - start)]
        if len(content) > 1:
            parts = locate_words(text[start:end], [word for _, word in content])
        for (row, _), (left, right) in zip(content, parts, strict=True):
            places[row].append((start + left, start + right))
    return text, tokens, sentence_spans, places
