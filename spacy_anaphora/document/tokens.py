"""The tokens of a batch of Docs as columns, read once.

The batch is treated as one long text: rows, sentences, paragraphs and character offsets run on
from Doc to Doc, so that an array operation serves all of them. White space tokens get no row.
Rules that look closely at a few places follow the same columns word by word, through words.py.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from spacy import attrs
from spacy.symbols import PUNCT
from spacy.tokens import Doc

from .annotation import Bools, Ints
from .arrays import climb, last_where, next_where, reduce_ranges, run_starts

_HASHED = ("LOWER", "LEMMA", "TAG", "DEP", "ENT_TYPE", "MORPH")
_COUNTED = ("POS", "HEAD", "SENT_START", "ENT_IOB", "IDX", "LENGTH", "IS_SPACE")
_ATTRIBUTES = [attrs.IDS[name] for name in _HASHED + _COUNTED]
INSIDE_ENTITY = 1

S = TypeVar("S", bound="Deriving")
T = TypeVar("T")


class Deriving:
    """For an object from which several modules work out the same things."""

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def derive(self: S, function: Callable[[S], T]) -> T:
        """`function(self)`, computed once."""
        if function not in self._derived:
            self._derived[function] = function(self)
        return self._derived[function]


class Tokens(Deriving):
    """`lower`, `lemma`, `tag`, `dep`, `entity_type` and `morph` hold string hashes.

    `head` is a row (a root's own), `start` and `end` are characters, and `doc` indexes `docs`.
    The text of Doc n starts at the character `origin[n]`.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.strings = docs[0].vocab.strings
        self._raw = raw = _read(docs)
        pos, offset, opens, iob, index, length, is_space = raw[len(_HASHED) :].astype(np.int64)
        doc = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
        sizes = [each[-1].idx + len(each[-1]) + 2 if len(each) else 1 for each in docs]
        self.origin = np.concatenate([[0], np.cumsum(sizes)])
        kept = np.flatnonzero(is_space == 0)

        self._place = kept - np.cumsum([0, *map(len, docs)])[doc[kept]]
        hashed = raw[: len(_HASHED)].take(kept, axis=1)
        lower, lemma, self.tag, self.dep, self.entity_type, self.morph = hashed
        types, self._type = np.unique(lower, return_inverse=True)
        self._spellings = [self.strings[key] for key in types.tolist()]
        for n, spelling in enumerate(self._spellings):
            if not unicodedata.is_normalized("NFC", spelling):
                types[n] = self.strings.add(unicodedata.normalize("NFC", spelling))
        self.lower = types[self._type]
        self.lemma = np.where(lemma == 0, self.lower, lemma)
        self.row = np.arange(len(kept))
        self.pos, self.doc = pos[kept], doc[kept]
        self.start = index[kept] + self.origin[self.doc]
        self.end = self.start + length[kept]

        newlines = np.zeros(len(doc), dtype=np.int64)
        for i in np.flatnonzero(is_space):
            newlines[i] = self.strings[int(raw[0, i])].count("\n")
        breaks = np.diff(np.cumsum(newlines)[kept], prepend=0)
        # Parsers often glue a heading to the text below it, so a blank line cuts the tree.
        opens_block = (breaks > 1) | run_starts(self.doc)
        block, head = np.cumsum(opens_block), _heads_without_spaces(offset, is_space == 1, kept)
        self.head = np.where(block[head] == block, head, self.row)
        opens_sentence = opens_block | run_starts(np.cumsum(opens == 1)[kept])
        self.sentence: Ints = np.cumsum(opens_sentence)
        # A lone newline inside a sentence is only a wrapped line.
        self.paragraph = np.cumsum(opens_block | (opens_sentence & (breaks == 1)))
        self.line: Ints = np.cumsum(opens_block | (breaks > 0))
        self._continues_entity = (iob[kept] == INSIDE_ENTITY) & ~opens_sentence

    def __len__(self) -> int:
        return len(self.row)

    def describes(self, docs: Sequence[Doc]) -> bool:
        """Whether these are the same Docs, with their tokens and annotation unchanged."""
        is_same = list(map(id, docs)) == list(map(id, self.docs))
        return is_same and np.array_equal(self._raw, _read(docs))

    def text(self, row: int) -> str:
        """With its capitals. This asks the Doc, so it is for a few tokens only."""
        return self.docs[self.doc[row]][int(self._place[row])].text

    def spelling(self, row: int) -> str:
        """In lower case, with its accents as the text has them; in `lower` they are composed."""
        return self._spellings[self._type[row]]

    def by_spelling(self, function: Callable[[str], int]) -> Ints:
        """For each token, `function` of its spelling. It is called once per distinct spelling."""
        return np.array([function(each) for each in self._spellings], dtype=np.int64)[self._type]

    def covering(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """(first, stop): the rows that overlap each range of characters."""
        return np.searchsorted(self.end, start, side="right"), np.searchsorted(self.start, end)

    def neighbour(self, rows: Ints, step: int) -> tuple[Ints, Bools]:
        """The row `step` places on, and whether it exists in the same sentence."""
        moved = (rows + step).clip(0, len(self) - 1)
        return moved, (moved == rows + step) & (self.sentence[moved] == self.sentence[rows])

    def beside(self, marked: Bools, step: int) -> Bools:
        """Whether the token `step` places on, in the same sentence, is marked."""
        rows, exists = self.neighbour(self.row, step)
        return marked[rows] & exists

    def has_child(self, marked: Bools) -> Bools:
        found = np.zeros(len(self), dtype=bool)
        found[self.head[marked & ~self.is_root]] = True
        return found

    def first_child(self, marked: Bools) -> Ints:
        """Each token's leftmost marked dependent, or -1."""
        children = np.flatnonzero(marked & ~self.is_root)
        parents, first = np.unique(self.head[children], return_index=True)
        found = np.full(len(self), -1)
        found[parents] = children[first]
        return found

    def root_of(self, first: Ints, stop: Ints) -> Ints:
        """The word of each range that is highest in the tree; the leftmost of equals."""
        rank = (self.depth + len(self) * (self.pos == PUNCT)) * len(self) + self.row
        return reduce_ranges(np.minimum, rank, first, stop) % max(len(self), 1)

    def count_above(self, marked: Bools) -> Ints:
        """How many marked arcs lie between each token and its root."""
        count, above = (marked & ~self.is_root).astype(np.int64), self.head
        for _ in range(len(self).bit_length()):
            if self.is_root[above].all():
                break
            count, above = count + count[above], above[above]
        return count

    @cached_property
    def is_root(self) -> Bools:
        return self.head == self.row

    @cached_property
    def depth(self) -> Ints:
        return self.count_above(~self.is_root)

    @cached_property
    def subtree(self) -> tuple[Ints, Ints]:
        """(first, stop) of each token's subtree, less the punctuation at its edges."""
        is_word = self.pos != PUNCT
        first, stop = np.where(is_word, self.row, len(self)), np.where(is_word, self.row + 1, 0)
        above = self.head
        for _ in range(int(self.depth.max(initial=0)).bit_length()):
            np.minimum.at(first, above, first.copy())
            np.maximum.at(stop, above, stop.copy())
            above = above[above]
        return first, stop

    @cached_property
    def entity(self) -> tuple[Ints, Ints]:
        """(first, stop) of each token's named entity; the token alone if it is in none."""
        opens = ~self._continues_entity
        return last_where(opens), np.append(next_where(opens)[1:], len(self))[: len(self)]


def text_of(doc: Doc) -> str:
    """`doc.text`, without making a Token for each word."""
    columns: Any = doc.to_array([attrs.ORTH, attrs.SPACY])
    words, spaces = columns.reshape(-1, 2).T.tolist()
    strings = doc.vocab.strings
    spellings = {key: (strings[key], strings[key] + " ") for key in set(words)}
    return "".join([spellings[key][space] for key, space in zip(words, spaces, strict=True)])


def columns_of(doc: Doc) -> dict[str, list[int]]:
    """The attributes that `Tokens` is made of, by spaCy's names, with an entry for every token."""
    raw = _read([doc])
    columns = [*raw[: len(_HASHED)].tolist(), *raw[len(_HASHED) :].astype(np.int64).tolist()]
    return dict(zip(_HASHED + _COUNTED, columns, strict=True))


def _read(docs: Sequence[Doc]) -> Ints:
    arrays = [doc.to_array(_ATTRIBUTES).reshape(-1, len(_ATTRIBUTES)) for doc in docs]
    return cast(Ints, np.concatenate(arrays).T)


def _heads_without_spaces(offset: Ints, is_space: Bools, kept: Ints) -> Ints:
    """A word that hangs from white space moves up to the next word, or becomes a root."""
    rows = np.arange(len(offset))
    head = rows + offset
    head = climb(np.where(is_space, head, rows))[head]
    head = np.where(is_space[head], rows, head)
    return (np.cumsum(~is_space) - 1)[head[kept]]
