"""Names: where the name lies within a mention, and what its parts are.

"Poor old Mrs. Ann Lee, the baker" holds the name "Mrs. Ann Lee", which has the form of address
"Mrs.", a gender, and the words "ann" and "lee".
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from spacy import attrs
from spacy.symbols import ADP, AUX, CCONJ, DET, INTJ, NOUN, PART, PRON, PROPN, PUNCT, SCONJ

from ..document.annotation import Bools, Ints, Kind
from ..document.arrays import among
from ..document.tokens import Tokens
from ..lang.base import Gender
from ..lang.semantics import Meaning
from .table import MentionTable

_LONGEST = 12
_FUNCTION_WORDS = (ADP, AUX, CCONJ, DET, INTJ, PART, PRON, PUNCT, SCONJ)


class Type(IntEnum):
    """In the order of `entity_storage.TYPES`."""

    OTHER = 0
    PERSON = 1
    ORGANISATION = 2
    PLACE = 3


_TYPE_OF_MEANING = np.zeros(len(Meaning), dtype=np.int64)
_TYPE_OF_MEANING[[Meaning.PERSON, Meaning.ORGANIZATION, Meaning.LOCATION]] = list(Type)[1:]


class Name(NamedTuple):
    """All in lower case, without full stops."""

    words: tuple[str, ...]
    """Read as a person's name: without titles, particles or a "Jr."."""
    whole: tuple[str, ...]
    """Read as any other name: with them, but without an article or an "Inc."."""
    address: int
    """The number of its form of address in the language's list, or 0."""
    gender: int
    generation: str


def read_capitals(tokens: Tokens) -> Bools:
    """For each token, whether it has a capital letter."""
    columns = [attrs.ORTH, attrs.LOWER, attrs.IS_SPACE]
    rows = np.concatenate([doc.to_array(columns).reshape(-1, 3) for doc in tokens.docs])
    return (rows[:, 0] != rows[:, 1])[rows[:, 2] == 0]


class Names:
    """`of` and `extent` have an entry for the row of each mention that holds a name.

    An extent is (first, stop) in tokens. `type` is what each mention, named or not, says of its
    entity.
    """

    def __init__(self, table: MentionTable) -> None:
        tokens, self.naming = table.tokens, table.rules.naming
        self._tokens = tokens
        self._is_capital = tokens.derive(read_capitals)
        self._is_proper = (tokens.pos == PROPN).tolist()
        self._is_minor = among(tokens.pos, *_FUNCTION_WORDS)
        self._parsed: dict[tuple[str, ...], Name] = {}
        self.of: dict[int, Name] = {}
        self.extent: dict[int, tuple[int, int]] = {}
        self.type = _described_types(table)
        tagged = _TYPE_OF_MEANING[table.rules.semantics.entity_meaning(tokens.entity_type)]
        # A recogniser may take "the miller" for a name.
        looks_named = (tokens.pos != NOUN) | self._is_capital
        is_title = tokens.by_spelling(lambda word: word.rstrip(".") in self.naming.titles) > 0
        # Nor is a lone "Sir" one.
        is_title = is_title[table.head] & (table.stop - table.first == 1)
        rows = np.flatnonzero(table.is_name & looks_named[table.head] & ~is_title)
        columns = (rows, table.first[rows], table.stop[rows], table.head[rows])
        for row, first, stop, head in zip(*(each.tolist() for each in columns), strict=True):
            head = self._past_titles(head, stop)
            first, stop = self.extent[row] = self._find(head, first, stop, tagged[head])
            spellings = tuple(map(self._word, range(first, stop)))
            if spellings not in self._parsed:
                self._parsed[spellings] = self._parse(spellings)
            name = self.of[row] = self._parsed[spellings]
            if len(spellings) > 1 and spellings[-1] in self.naming.words("legal_forms"):
                self.type[row] = Type.ORGANISATION
            elif name.words != name.whole and spellings[0] in self.naming.titles:
                # "General Motors" and "King Street" have no title.
                is_inside = tagged[first] > Type.PERSON and not (name.address and name.gender)
                self.type[row] = tagged[first] if is_inside else Type.PERSON
            else:
                self.type[row] = tagged[head] or self.type[row]
        self._find_places(table, rows)

    def _find_places(self, table: MentionTable, rows: Ints) -> None:
        """Whatever the recogniser says, Bath is no person if it follows "in" more than it acts."""
        locatives = self.naming.hashes("locatives")(table.tokens.lower)
        is_located = table.tokens.beside(locatives, -1)[table.head] & (table.stop == table.head + 1)
        if is_located[rows].any():
            _, word = np.unique(table.group_by(table.head_word)[rows], return_inverse=True)
            lead = np.bincount(word, is_located[rows].astype(int) - table.is_subject[rows])
            is_open = (self.type[rows] == Type.PERSON) | (
                table.tokens.entity_type[table.head[rows]] == 0
            )
            self.type[rows[(lead[word] > 0) & is_open]] = Type.PLACE

    def initials(self, row: int) -> str:
        """In capitals, without the small words: "UN" for the United Nations."""
        named = filter(self._is_named, range(*self.extent[row]))
        words = [word for word in map(self._word, named) if word]
        legal = self.naming.words("legal_forms")
        return "".join(word[0] for word in words if word not in legal or len(word) > 4).upper()

    def _word(self, token: int) -> str:
        return self._tokens.spelling(token).rstrip(".")

    def _is_named(self, token: int) -> bool:
        return self._is_proper[token] or (self._is_capital[token] and not self._is_minor[token])

    def _past_titles(self, head: int, stop: int) -> int:
        """In some parses the title is the head: "o senhor Silva"."""
        at = head
        while at + 1 < stop and (not (word := self._word(at)) or word in self.naming.titles):
            at += 1
        return at if self._is_named(at) and self._is_capital[at] else head

    def _find(self, head: int, left: int, right: int, tagged: int) -> tuple[int, int]:
        """The named entity at the head, else the run of proper nouns; and any titles before it."""
        tokens, naming, word = self._tokens, self.naming, self._word
        left = min(max(left, head - _LONGEST), head)
        right = max(min(right, head + _LONGEST), head + 1)
        if tokens.entity_type[head]:
            first = max(int(tokens.entity[0][head]), left)
            stop = min(int(tokens.entity[1][head]), right)
        else:
            first, stop = head, head + 1
        if tagged == Type.PERSON or not tokens.entity_type[head]:
            while first > left and self._is_loose(first - 1) and word(first) not in naming.titles:
                first -= 1
            while stop < right and self._is_loose(stop):
                stop += 1
        is_personal = tagged <= Type.PERSON or word(first) in naming.words("epithets")
        while first < head and (
            word(first) in naming.words("articles")
            or not self._is_named(first)
            or (is_personal and word(first) in naming.words("epithets"))
        ):
            first += 1
        while stop - 1 > head and self._is_minor[stop - 1] and not self._is_capital[stop - 1]:
            stop -= 1
        for at in range(first - 1, left - 1, -1):
            if word(at) in naming.titles and (self._is_capital[at] or at == left):
                first = at
            elif word(at):
                break
        ending = stop + (stop + 1 < right and word(stop) == ",")
        if ending < right and self._is_capital[ending]:
            endings = naming.words("legal_forms"), naming.words("generations")
            stop = ending + 1 if any(word(ending) in each for each in endings) else stop
        return first, stop

    def _is_loose(self, token: int) -> bool:
        """A proper noun that the recogniser left out of every entity."""
        is_name = self._is_proper[token] and self._is_capital[token]
        return bool(is_name and not self._tokens.entity_type[token])

    def _parse(self, spellings: tuple[str, ...]) -> Name:
        naming = self.naming
        whole = [word.replace(".", "") for word in spellings if any(map(str.isalnum, word))]
        while len(whole) > 1 and whole[-1] in naming.words("legal_forms"):
            whole.pop()
        words, address, gender, generation = whole.copy(), 0, Gender.UNKNOWN, ""
        while len(words) > 1 and words[0] in naming.titles:
            title = words.pop(0)
            address = address or naming.address_numbers.get(title, 0)
            if title in naming.words("masculine"):
                gender = gender or Gender.MASCULINE
            elif title in naming.words("feminine"):
                gender = gender or Gender.FEMININE
        if len(words) > 1 and words[-1] in naming.words("generations"):
            generation = words.pop()
        words = [word for word in words if word not in naming.words("particles")] or words
        return Name(
            tuple(words or spellings), tuple(whole or spellings), address, gender, generation
        )


def _described_types(table: MentionTable) -> Ints:
    """By the head noun, or by a pronoun that only a person takes."""
    grammar, naming = table.grammar, table.rules.naming
    is_person = grammar.is_person | table.rules.cues.people(grammar.lemma)
    is_phrase = among(grammar.kind, Kind.NAME, Kind.NOMINAL)
    is_firm = naming.hashes("firms")(grammar.lemma)
    return np.select(
        [
            is_phrase & (is_firm | naming.hashes("organisations")(grammar.lemma)),
            is_phrase & naming.hashes("places")(grammar.lemma),
            is_person,
        ],
        [Type.ORGANISATION, Type.PLACE, Type.PERSON],
    )
