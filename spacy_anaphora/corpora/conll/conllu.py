"""The CoNLL-U container: documents, their surface text, and where each word lies in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...document.record import Range
from ..report import Report, broken
from ..surface.spacing import join, marked_gap, parse_marks, sentence_ranges, unescape_spaces
from ..text_files import read_lines

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_ROW = re.compile(r"\d[\d.-]*(\s|$)")
_COLUMNS = 10


@dataclass(slots=True)
class Word:
    """A syntactic word. `span` stays None for an empty node, which has no place in the text."""

    line: int
    sentence: int
    id: str
    form: str
    tag: str
    head: str
    relation: str
    deps: str
    misc: dict[str, str]
    columns: list[str]
    span: Range | None = None


@dataclass
class Document:
    """`comments` has the last value of each "# key = value"; global ones carry over in a file.

    `first_line` is that of its first token.
    """

    id: str
    comments: dict[str, str]
    text: str = ""
    first_line: int = 0
    words: list[Word] = field(default_factory=list)
    tokens: list[Range] = field(default_factory=list)
    sentences: list[Range] = field(default_factory=list)


@dataclass(slots=True)
class _Token:
    form: str
    marks: dict[str, str]
    words: list[Word]
    new_paragraph: bool


class _Draft:
    """A document while its lines are being read."""

    def __init__(self, id: str, comments: dict[str, str]) -> None:
        self.document = Document(id, comments)
        self.tokens: list[_Token] = []
        self.lengths: list[int] = []
        self.new_paragraph = False
        self.last_id = 0
        self.multiword_end = 0

    def add(self, columns: list[str], path: Path, line: int) -> None:
        match = _ID.fullmatch(columns[0])
        if match is None:
            raise broken(path, line, f"{columns[0][:30]!r} is not the number of a word.")
        number, sign = int(match[1]), match[2]
        # Numbers, not blank lines, tell sentences apart: editors add and remove blank lines.
        if not self.lengths or (number + (sign == ".") == 1 and self.last_id):
            self.lengths.append(0)
            self.last_id = self.multiword_end = 0
        if number != self.last_id + (sign != "."):
            cause = f"word {columns[0]} follows word {self.last_id}; a line is missing or repeated."
            raise broken(path, line, cause)
        id, form, _, tag, _, _, head, relation, deps, misc = columns
        marks = parse_marks(misc)
        word = Word(line, len(self.lengths), id, form, tag, head, relation, deps, marks, columns)
        self.document.first_line = self.document.first_line or line
        if sign == "-" or (sign is None and number > self.multiword_end):
            self.tokens.append(_Token(form, word.misc, [], self.new_paragraph))
            self.lengths[-1] += 1
            self.new_paragraph = False
        if sign == "-":
            if int(match[3]) < number:
                raise broken(path, line, f"the multiword token {id} ends before it begins.")
            self.multiword_end = int(match[3])
            return
        self.document.words.append(word)
        if sign is None:
            self.tokens[-1].words.append(word)
            self.last_id = number

    def finish(self) -> Document:
        document, tokens = self.document, self.tokens
        if not tokens:
            return document
        gaps = [" "] * (len(tokens) - 1) + [""]
        for i, token in enumerate(tokens):
            gap = marked_gap(token.marks)
            if i + 1 < len(tokens) and tokens[i + 1].new_paragraph and not gap:
                gaps[i] = "\n\n"
            elif gap is not None:
                gaps[i] = gap
        before = unescape_spaces(tokens[0].marks.get("SpacesBefore", ""))
        document.text, document.tokens = join([token.form for token in tokens], gaps, before)
        document.sentences = sentence_ranges(document.tokens, self.lengths)
        for token, (start, end) in zip(tokens, document.tokens, strict=True):
            if len(token.words) == 1:
                token.words[0].span = start, end
                continue
            parts = locate_words(token.form, [word.form for word in token.words])
            for word, (left, right) in zip(token.words, parts, strict=True):
                word.span = start + left, start + right
        return document


def read_documents(path: Path, report: Report) -> Iterator[Document]:
    """A file without "# newdoc" is one document, named after the file."""
    draft, count, named = _Draft(path.stem, {}), 0, False
    stray: list[tuple[int, str]] = []
    for number, line in read_lines(path, report=report):
        line = line.strip(" \t")
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key.split()[:1] == ["newdoc"]:
                if named or draft.tokens:
                    count += 1
                    yield draft.finish()
                kept = {k: v for k, v in draft.document.comments.items() if k.startswith("global.")}
                default = f"{path.stem}_{count + 1}" if count else path.stem
                draft, named = _Draft(value or default, kept), True
            elif key.split()[:1] == ["newpar"]:
                draft.new_paragraph = True
            else:
                draft.document.comments[key] = value
        elif _ROW.match(line) or line.count("\t") == _COLUMNS - 1:
            draft.add(_split(line, path, number), path, number)
        elif line.strip():
            stray.append((number, line))
    if stray and not (count or draft.tokens):
        raise broken(path, stray[0][0], f"expected CoNLL-U: {_COLUMNS} columns for each word.")
    for number, line in stray:
        report.add("stray line", path, number, repr(line[:50]))
    if named or draft.tokens:
        yield draft.finish()


def _split(line: str, path: Path, number: int) -> list[str]:
    columns = line.split("\t")
    if len(columns) != _COLUMNS:
        columns = line.split()
    if len(columns) != _COLUMNS:
        raise broken(path, number, f"expected {_COLUMNS} columns, found {len(columns)}.")
    if " \t" in line or "\t " in line:
        columns = [column.strip(" ") for column in columns]
    if not columns[1].strip():
        raise broken(path, number, "the second column should hold a word.")
    return columns


def locate_words(surface: str, words: list[str]) -> list[Range]:
    """Where each word lies in its multiword token.

    Words are sought from the right, where clitics and articles keep their spelling. One that is
    not spelt out gets what is left before the next ("pel" of "pelo"), or else the whole token.
    """
    spans: list[Range] = []
    limit = len(surface)
    for i in reversed(range(len(words))):
        found = [*re.finditer(f"(?={re.escape(words[i])})", surface[:limit], re.IGNORECASE)]
        if found and (i == 0 or found[-1].start() > 0):
            limit = found[0 if i == 0 else -1].start()
            spans.append((limit, limit + len(words[i])))
        else:
            spans.append((0, len(surface[:limit].rstrip("- ")) or len(surface)))
    return spans[::-1]
