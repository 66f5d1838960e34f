"""Parsed words as plain data, and a transcript put together from them without parsing again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any, NamedTuple, cast

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...document.hints import Range

_LABELS = ["DEP", "POS", "TAG", "LEMMA", "MORPH", "ENT_TYPE"]
_COLUMNS: list[int | str] = ["HEAD", "ENT_IOB", *_LABELS]
# spaCy's own labels for the top of a tree and for an arc of no known kind, in any language.
_ROOT, _ANY = "ROOT", "dep"
_INSIDE, _OUTSIDE, _BEGINS = 1, 2, 3


class Word(NamedTuple):
    text: str
    has_space: bool
    head: int
    """How many words on its head is."""
    iob: int = _OUTSIDE
    dep: str = _ANY
    pos: str = ""
    tag: str = ""
    lemma: str = ""
    morph: str = ""
    entity_type: str = ""


@dataclass(frozen=True)
class Passage:
    """A turn, or a sentence or phrase of one."""

    speaker: str | None
    turn: int
    start: int
    """In characters from the start of the conversation, so that it names these words for good."""
    words: tuple[Word, ...]

    @classmethod
    def of(cls, doc: Doc, speaker: str | None, turn: int, start: int) -> "Passage":
        columns: Any = doc.to_array(["ORTH", "SPACY", *_COLUMNS]).reshape(-1, 2 + len(_COLUMNS))
        numbers, strings = columns[:, 1:4].astype(np.int64).tolist(), doc.vocab.strings
        words = (
            Word(strings[row[0]], bool(space), head, iob, *(strings[key] for key in row[4:]))
            for row, (space, head, iob) in zip(columns.tolist(), numbers, strict=True)
        )
        return cls(speaker, turn, start, tuple(words))

    @cached_property
    def starts(self) -> list[int]:
        """Of each word, and of what follows the last."""
        sizes = (len(word.text) + word.has_space for word in self.words)
        return list(accumulate(sizes, initial=self.start))

    @property
    def range(self) -> Range:
        return self.start, self.starts[-1] - (bool(self.words) and self.words[-1].has_space)

    @property
    def text(self) -> str:
        return "".join(word.text + " " * word.has_space for word in self.words).strip()

    def holds(self, words: Range) -> bool:
        return self.start <= words[0] and words[1] <= self.range[1]

    def part(self, first: int, stop: int) -> "Passage":
        """Some of the words. One whose head is left out becomes a root."""
        words = [
            word if first <= n + word.head < stop else word._replace(head=0, dep=word.dep and _ROOT)
            for n, word in enumerate(self.words[first:stop], first)
        ]
        if words and words[0].iob == _INSIDE:
            words[0] = words[0]._replace(iob=_BEGINS)
        return replace(self, start=self.starts[first], words=tuple(words))


class Transcript:
    """A Doc with a line for each turn, "Ann: Hello.", and a map from their offsets to its own."""

    def __init__(self, vocab: Vocab, phrases: Sequence[Passage], said: Sequence[Passage]) -> None:
        """Each of the `phrases` gets a line of its own, above the sentences that were `said`."""
        self.places: list[tuple[Passage, int]] = []
        """Each passage, with what to add to its offsets to get those of the Doc."""
        self.speakers: list[tuple[Range, str]] = []
        self._words: list[Word] = []
        self._length = 0
        for phrase in phrases:
            self._add_line([phrase], ending=".")
        for _, sentences in groupby(said, key=lambda each: each.turn):
            self._add_line(list(sentences))
        self.doc = _make_doc(vocab, self._words)

    def find(self, words: Range) -> Iterator[Range]:
        """Where words of the conversation stand in the Doc."""
        for passage, shift in self.places:
            if passage.holds(words):
                yield words[0] + shift, words[1] + shift

    def passage_at(self, start: int, end: int) -> tuple[Passage, Range] | None:
        """The passage that has these characters of the Doc, and their place in the conversation."""
        for passage, shift in self.places:
            if passage.holds(words := (start - shift, end - shift)):
                return passage, words
        return None

    def _add_line(self, passages: list[Passage], ending: str = "") -> None:
        speaker, first = passages[0].speaker, passages[0].words
        if self._words:
            self._add([Word("\n", False, -1, pos="SPACE")], glued=True)
        if speaker:
            root = next(n for n, word in enumerate(first) if not word.head)
            self._add(_label(speaker, root))
        start = self._length
        for passage in passages:
            self.places.append((passage, self._length - passage.start))
            self._add(passage.words)
        if ending:
            self._add([Word(ending, False, -1, pos="PUNCT")], glued=True)
        if speaker:
            self.speakers.append(((start, self._length), speaker))

    def _add(self, words: Sequence[Word], *, glued: bool = False) -> None:
        if glued and self._words[-1].has_space:
            self._words[-1] = self._words[-1]._replace(has_space=False)
            self._length -= 1
        self._words += words
        self._length += sum(len(word.text) + word.has_space for word in words)


def _label(speaker: str, root: int) -> list[Word]:
    """A name and a colon, which hang from the word `root` of what follows."""
    *given, last = speaker.split()
    return [
        *(Word(each, True, len(given) - n, pos="PROPN") for n, each in enumerate(given)),
        Word(last, False, 2 + root, pos="PROPN"),
        Word(":", True, 1 + root, pos="PUNCT"),
    ]


def _make_doc(vocab: Vocab, words: list[Word]) -> Doc:
    doc = Doc(vocab, words=[each.text for each in words], spaces=[each.has_space for each in words])
    hashes = {label: vocab.strings.add(label) for label in {x for word in words for x in word[4:]}}
    numbers = np.array([word[2:4] for word in words], dtype=np.int64).astype(np.uint64)
    labels = np.array([[hashes[label] for label in word[4:]] for word in words], dtype=np.uint64)
    return doc.from_array(_COLUMNS, cast(Any, np.hstack([numbers, labels])))
