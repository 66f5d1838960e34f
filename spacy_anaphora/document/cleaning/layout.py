"""What a page's width and height did to a text: wrapped lines, split words, numbers and headers.

A line end is a wrap if the next word would not have fitted. That alone is also true of verse and
of the longer lines of a chat, so the paragraph must read as running prose too.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from .offsets import Substitution

_NARROWEST, _WIDEST = 20, 160
_FULL = 0.75
"""In a proportional font, a full line may have only this share of the usual characters."""
_LONGEST_HEADER = 80

_LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
_FIRST_WORD = re.compile(r"[>\s]*(\S*)")
_CLOSED = re.compile(r"[.!?…:][\"'”’»)\]*_]*$")
_SENTENCE_INSIDE = re.compile(r"[.!?][\"'”’»)*_]* +[\"'“‘«(*_\[]*(\w)")
_ITEM = re.compile(r"[-*+•·▪#|]+\s|(?:\d{1,2}|[a-z])[.)]\s|[-=_*~`]{3}")
_LABEL = re.compile(
    r"[*_]*\w[\w.'’-]*(?: [A-Z#\d][\w.'’-]*){0,3}[*_]*:[*_]*\s|<\w+>|[\[(]?\d\d?:\d\d"
)
_PAGE_NUMBER = re.compile(
    r"[-–— \[]*(?:[^\W\d]+\.? )?\d{1,4}(?: ?(?:/|[^\W\d]+) ?\d{1,4})?[-–— \]]*"
)
_GLUED_DASH = re.compile(r"\S(?:—|--)$")
_HYPHENS = "-\u2010"
_WORD = re.compile(r"\w+(?:-\w+)*")


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int

    @property
    def width(self) -> int:
        return self.indent + len(self.text)

    @property
    def is_open(self) -> bool:
        """Whether it ends in mid-sentence."""
        return not _CLOSED.search(self.text[-8:])

    @property
    def first_word(self) -> str:
        """Past the ">" of a quoted e-mail."""
        return _FIRST_WORD.findall(self.text[: _WIDEST // 2])[0]

    @property
    def is_lower(self) -> bool:
        return self.first_word.lstrip("*_[(\"'“‘")[:1].islower()


def wrapped_lines(text: str, compound_edges: Collection[str]) -> list[Substitution]:
    """Joins the lines of wrapped paragraphs, and the words that were split between them.

    `compound_edges` are words that keep their hyphen, as in "self-" and "-based".
    """
    if "\n" not in text:
        return []
    blocks = [block for block in _blocks(text) if len(block) > 1]
    widths = sorted(line.width for block in blocks for line in block[:-1])
    if not widths:
        return []
    width = widths[len(widths) * 9 // 10]
    verdicts = [_reads_as_wrapped(block, width) for block in blocks]
    counts: Counter[bool | None] = Counter()
    for block, verdict in zip(blocks, verdicts, strict=True):
        counts[verdict] += len(block) - 1
    words, found = _Words(text, compound_edges), []
    for block, verdict in zip(blocks, verdicts, strict=True):
        is_wrapped = counts[True] > counts[False] if verdict is None else verdict
        has_turns = _has_turns(block)
        for line, after in pairwise(block):
            if _ITEM.match(after.text) or (has_turns and _LABEL.match(after.text)):
                continue
            if _ends_in_hyphen(line) and after.text[0].isalnum() and (is_wrapped or after.is_lower):
                found.append(words.mended(line, after))
            elif is_wrapped and _runs_on(line, after, width):
                quoted = len(after.text) - len(after.text.lstrip("> "))
                gap = "" if _GLUED_DASH.search(line.text[-3:]) else " "
                found.append(Substitution(line.end, after.start + quoted, gap, bool(quoted)))
    return found


def page_breaks(text: str) -> list[Substitution]:
    """Takes out each form feed, with the page number, running header and footer beside it."""
    if "\f" not in text:
        return []
    pages: list[list[_Line]] = [[]]
    for before, line in pairwise([_Line(0, 0, "", 0), *_lines(text)]):
        if pages[-1] and "\f" in text[before.end : line.start]:
            pages.append([])
        pages[-1].append(line)
    repeated = Counter(
        form for page in pages for form in {_form(line) for line in page[:2] + page[-2:]}
    )

    def is_furniture(line: _Line) -> bool:
        is_header = repeated[_form(line)] > 1 and line.width <= _LONGEST_HEADER and line.is_open
        return is_header or bool(_PAGE_NUMBER.fullmatch(line.text))

    found = []
    for page, following in pairwise(pages):
        last = next((each for each in page[:-4:-1] if not is_furniture(each)), page[-1])
        first, *rest = [each for each in following[:4] if not is_furniture(each)] or following
        # A header that occurs once is known by interrupting a sentence.
        is_apart = rest and text.count("\n", first.end, rest[0].start) > 1
        if is_apart and last.is_open and rest[0].is_lower and first.is_open and not first.is_lower:
            first = rest[0]
        if last.end < first.start:
            runs_on = last.is_open and (first.is_lower or _ends_in_hyphen(last))
            found.append(Substitution(last.end, first.start, "\n" if runs_on else "\n\n", True))
    return found


def tidied(run: re.Match[str]) -> Substitution:
    """A run of white space as one space, one line end or one blank line."""
    gap = "\n" * min(run[0].count("\n"), 2) or " "
    return Substitution(*run.span(), gap if run.start() else "")


def _lines(text: str) -> Iterator[_Line]:
    at = 0
    for match in _LINE.finditer(text):
        indent = match.start() - max(text.rfind("\n", at, match.start()) + 1, at)
        at = match.end()
        yield _Line(*match.span(), match[0], indent)


def _blocks(text: str) -> list[list[_Line]]:
    """The runs of lines between blank lines."""
    blocks: list[list[_Line]] = []
    for line in _lines(text):
        if not blocks or text.count("\n", blocks[-1][-1].end, line.start) != 1:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _has_turns(block: list[_Line]) -> bool:
    """Whether its lines open with speakers or times, and not just one by chance with "said:"."""
    labels = [bool(_LABEL.match(line.text)) for line in block]
    return labels[0] or 5 * (sum(labels) - 1) >= len(block)


def _reads_as_wrapped(block: list[_Line], width: int) -> bool | None:
    """None if the block is too short to tell, so that the rest of the text decides."""
    if not _NARROWEST <= width <= _WIDEST:
        return False
    has_turns = _has_turns(block)
    breaks = [
        (line, after)
        for line, after in pairwise(block)
        if not _ITEM.match(after.text) and not (has_turns and _LABEL.match(after.text))
    ]
    cut = [(line, after) for line, after in breaks if line.is_open]
    full = [(line, after) for line, after in cut if _is_full(line, after, width * _FULL)]
    inside = sum(after.is_lower and line.text[-1] not in ",;" for line, after in full)
    sentences = (_SENTENCE_INSIDE.findall(line.text) for line in block)
    is_prose = any(first.isupper() for firsts in sentences for first in firsts)
    is_prose |= not block[-1].is_open and not block[0].is_lower
    if is_prose and inside and 3 * len(full) >= 2 * len(cut) and 4 * inside >= len(breaks):
        return True
    return None if len(breaks) < 3 or (inside and full == cut) else False


def _is_full(line: _Line, after: _Line, width: float) -> bool:
    return line.width + 1 + len(after.first_word) > width


def _runs_on(line: _Line, after: _Line, width: int) -> bool:
    """In a wrapped block, a heading and the last line of a paragraph are short."""
    if line.is_open:
        return after.is_lower or _is_full(line, after, width * _FULL)
    opens_paragraph = after.indent > line.indent or after.text[0] in "–—"
    return not opens_paragraph and _is_full(line, after, width * 0.95)


def _ends_in_hyphen(line: _Line) -> bool:
    return line.text[-1] in _HYPHENS and line.text[-2:-1].isalnum()


def _form(line: _Line) -> str:
    return re.sub(r"\d+", "0", line.text)


class _Words:
    """Tells "gov-/ernment" from "well-/known", mostly by how the text spells them elsewhere."""

    def __init__(self, text: str, compound_edges: Collection[str]) -> None:
        self.text, self.edges = text, compound_edges

    def mended(self, line: _Line, after: _Line) -> Substitution:
        head = _WORD.findall(line.text[-_WIDEST:-1])[-1]
        tail = _WORD.findall(after.text[:_WIDEST])[0]
        return Substitution(line.end - (not self._is_compound(head, tail)), after.start)

    def _is_compound(self, head: str, tail: str) -> bool:
        if not (head[-1].isalpha() and tail[0].isalpha()) or tail[0].isupper() > head.isupper():
            return True
        head, tail = head.lower(), tail.lower()
        if head + tail in self._whole or f"{head}-{tail}" in self._whole:
            return head + tail not in self._whole
        # Typesetters split neither after one letter nor inside a word that has a hyphen.
        if len(head) == 1 or "-" in head + tail:
            return True
        is_known = f"{head}-" in self.edges or f"-{tail}" in self.edges
        # Short words are syllables too: "be-/fore", "with-/out".
        return is_known or all(len(half) > 3 and half in self._whole for half in (head, tail))

    @cached_property
    def _whole(self) -> set[str]:
        """The words that no line end splits."""
        unsplit = re.sub(rf"\b\w+[{_HYPHENS}][ \t\r]*\n\s*\w+", " ", self.text)
        return set(_WORD.findall(unsplit.lower()))
