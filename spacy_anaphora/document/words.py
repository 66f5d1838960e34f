"""The columns of tokens.py as linked words, for rules that look closely at a few places in a Doc.

A word is what a reader sees, so merged tokens fall apart and words cut at an accent are mended.
Only what every way of storing a Doc keeps is used, and no attribute of the vocabulary. In a Doc
that was never tagged or parsed, the labels are empty and each word is its own head.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc

from .tokens import INSIDE_ENTITY, columns_of

_LABELS = ["POS", "TAG", "DEP", "LEMMA", "MORPH", "ENT_TYPE"]
# Only a table or junk is parsed so flat, and rules that look through it must stay quick.
_MOST_CHILDREN = 100
_PIECE = re.compile(r"\S+")


class Word:
    """A token that is not white space. `before` and `after` stop at the edges of the sentence.

    Beyond them lies `NOTHING`, which is false and has empty labels, so rules need no bounds checks.
    """

    __slots__ = (
        *("after", "before", "children", "dep", "end", "entity", "entity_type", "gap", "head"),
        *("i", "lemma", "lower", "morph", "pos", "sentence", "start", "tag", "text"),
    )

    def __init__(self, i: int, text: str, start: int, labels: list[str]) -> None:
        self.i, self.text, self.start, self.end = i, text, start, start + len(text)
        self.lower = fold(text)
        self.pos, self.tag, self.dep, lemma, self.morph, self.entity_type = labels
        self.lemma = lemma.lower() or self.lower
        self.head = self.before = self.after = self
        self.children: list[Word] = []
        self.sentence = 0
        self.entity = -1
        """The place of the first word of its named entity; else -1."""
        self.gap = ""
        """The white space before it."""

    def __bool__(self) -> bool:
        return self.i >= 0

    def child(self, *deps: str) -> "Word":
        """The first dependent with one of these labels."""
        return next((each for each in self.children if each.dep in deps), NOTHING)

    def onwards(self, limit: int) -> Iterator["Word"]:
        """At most `limit` of the words that follow in the sentence."""
        word = self
        for _ in range(limit):
            if not (word := word.after):
                return
            yield word

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.text))

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper()

    @property
    def may_open(self) -> bool:
        """Whether a capital here may be due to the place alone."""
        before = self.before
        return "\n" in self.gap or not (before.is_word or before.text == ",")


def fold(text: str) -> str:
    """In lower case, with composed accents and a straight apostrophe."""
    return unicodedata.normalize("NFC", text.lower()).replace("’", "'")


NOTHING = Word(-1, "", 0, [""] * len(_LABELS))


@dataclass(frozen=True, slots=True)
class Place:
    """A range of characters, and the first and last word that it touches."""

    start: int
    end: int
    first: Word
    last: Word

    def words(self, limit: int) -> list[Word]:
        """At most `limit` of them, and only those in the sentence of the first."""
        return [self.first, *self.first.onwards(min(self.last.i - self.first.i, limit - 1))]


class Words:
    def __init__(self, doc: Doc, text: str) -> None:
        self.text = text
        self.all = _read(doc, text)
        self._starts = [word.start for word in self.all]
        self._ends = [word.end for word in self.all]

    def place(self, start: int, end: int) -> Place:
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end) - 1
        if first > last:
            return Place(start, end, NOTHING, NOTHING)
        return Place(start, end, self.all[first], self.all[last])


def _continues(word: str, character: str) -> bool:
    is_after_accent = any(map(_is_accent, word[-2:])) and word[-1] not in ".,"
    return _is_accent(character) or (is_after_accent and (character.isalpha() or character == "-"))


def _is_accent(character: str) -> bool:
    return unicodedata.combining(character) > 0


def _read(doc: Doc, text: str) -> list[Word]:
    columns = columns_of(doc)
    hashes = list(zip(*(columns[name] for name in _LABELS), strict=True))
    strings = {key: doc.vocab.strings[key] for name in _LABELS for key in set(columns[name])}
    words: list[Word] = []
    by_token: dict[int, Word] = {}
    before, opens = NOTHING, True
    for n, start, spelling, is_last in _pieces(text, columns["IDX"], columns["LENGTH"]):
        opens |= columns["SENT_START"][n] == 1 and start == columns["IDX"][n]
        if not spelling:
            continue
        # Near an accent that is a character of its own, spaCy leaves the full stop on a word, or
        # cuts the word in two.
        has_stop = len(spelling) > 1 and spelling[-1] == "." and _is_accent(spelling[-2])
        spelling = spelling[: len(spelling) - has_stop]
        if before and before.end == start and _continues(before.text, spelling[0]):
            before.text, before.end = before.text + spelling, start + len(spelling)
            before.lower, opens = fold(before.text), has_stop
            continue
        labels = [strings[key] for key in hashes[n]] if is_last else [""] * len(_LABELS)
        word = by_token[n] = Word(len(words), spelling, start, labels)
        word.gap = text[before.end : start]
        # Parsers often glue a heading to the text below it.
        opens |= word.gap.count("\n") > 1
        word.sentence = before.sentence + opens
        word.before, word.after = NOTHING if opens else before, NOTHING
        if not opens:
            before.after = word
        if word.entity_type:
            is_inside = columns["ENT_IOB"][n] == INSIDE_ENTITY and word.before.entity >= 0
            word.entity = before.entity if is_inside else word.i
        words.append(word)
        before, opens = word, has_stop
    for n, word in by_token.items():
        head = by_token.get(n + columns["HEAD"][n], word)
        if head is not word and head.sentence == word.sentence:
            word.head = head
            if len(head.children) < _MOST_CHILDREN:
                head.children.append(word)
    return words


def _pieces(text: str, starts: list[int], sizes: list[int]) -> Iterator[tuple[int, int, str, bool]]:
    """(token, start, spelling, is it the token's last piece). White space is spelt "".

    A merged token, "her ticket", falls apart again, and its last word keeps its labels.
    """
    for n, (start, length) in enumerate(zip(starts, sizes, strict=True)):
        pieces = list(_PIECE.finditer(text, start, start + length))
        if not pieces or pieces[0].start() > start:
            yield n, start, "", False
        for piece in pieces:
            yield n, piece.start(), piece[0], piece is pieces[-1]
