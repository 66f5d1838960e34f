"""Entities as they grow: what is known of each, and the links that made it."""

from enum import IntEnum

import numpy as np

from ..document.annotation import Ints, Kind
from ..document.arrays import among
from ..document.disjoint import DisjointSets
from ..lang.base import Determiner, Gender, Number, Role
from ..mentions.cast import Cast, Form, Match, match
from ..mentions.characters import find_characters
from ..mentions.names import Type
from .partition import Ranking

# An entity's traits are bits. The first four are those of `Ranking.marks`.
HE, SHE, IT, THEY, SPEAKS, WE, PERSON, ORGANISATION, PLACE = (1 << n for n in range(9))
ONE, MANY, PHRASE, NAMED, RECURS = (1 << n for n in range(9, 14))
GENDERS, TYPES = HE | SHE, PERSON | ORGANISATION | PLACE
PRONOUNS = GENDERS | IT | THEY | SPEAKS | WE
_TYPE_BITS = np.array([0, PERSON, ORGANISATION, PLACE])
_HEAD_BITS = 509
# An entity is compared by so many of its names.
_MOST_FORMS = 4


class Sort(IntEnum):
    """The sorts of decision, each with weights of its own."""

    HE_SHE = 0
    IT = 1
    THEY = 2
    THAT = 3
    WE = 4
    I_YOU = 5
    NAME = 6
    DEFINITE = 7
    PHRASE = 8
    SPEAKER = 9
    HEARER = 10
    LISTENER = 11
    """The hearer of a turn in a transcript, whose "you" is often nobody in particular."""


def sort_mentions(ranking: Ranking) -> Ints:
    table, grammar = ranking.table, ranking.table.grammar
    definite = (Determiner.DEFINITE, Determiner.NEAR, Determiner.FAR)
    sorts = {
        Sort.WE: (grammar.person == 1) & (grammar.number == Number.PLURAL),
        Sort.THAT: grammar.kind == Kind.DEMONSTRATIVE,
        Sort.I_YOU: grammar.person < 3,
        Sort.HE_SHE: table.is_pronoun & (ranking.marks & GENDERS > 0),
        Sort.THEY: table.is_pronoun & (grammar.number == Number.PLURAL),
        Sort.IT: table.is_pronoun,
        Sort.NAME: table.is_name,
        Sort.DEFINITE: among(grammar.determiner, *definite),
    }
    return np.select(list(sorts.values()), list(sorts), Sort.PHRASE)


class Entities(DisjointSets):
    """An entity is named by its first row. Rows past the mentions are voices that have none yet.

    Each link leaves a mention that had none, so the links of an entity always form a tree.
    """

    def __init__(self, ranking: Ranking, cast: Cast, voices: int) -> None:
        table = ranking.table
        self.count = len(table)
        super().__init__(self.count + voices)
        traits = _traits(ranking, cast)
        is_nominal = table.grammar.kind == Kind.NOMINAL
        heads = np.where(is_nominal, table.grammar.lemma % np.uint64(_HEAD_BITS), _HEAD_BITS)
        self.traits: list[int] = traits.tolist() + [0] * voices
        self.heads = [1 << n if n < _HEAD_BITS else 0 for n in heads.tolist()] + [0] * voices
        """The head nouns of its descriptions, as a set of bits."""
        self.size = [1] * len(self.parent)
        self.weakest = [1.0] * len(self.parent)
        """For each mention, the weakest of the links that lead from it to a noun phrase."""
        self._is_pronoun = table.is_pronoun.tolist()
        self.forms: dict[int, tuple[Form, ...]] = {row: (form,) for row, form in cast.form.items()}
        self.links: dict[int, tuple[int, float]] = {}
        """For each linked mention, its antecedent and how probable that is."""
        self.may_link: list[bool] = (table.mentions.is_anaphor & ranking.may_join).tolist()

    def link(self, anaphor: int, target: int, probability: float) -> None:
        """Join two entities. A voice without a mention takes the anaphor in, with no link."""
        own, other = self.find(anaphor), self.find(target)
        if own == other or not self.may_link[anaphor]:
            return
        if other < self.count:
            self.links[anaphor] = target if target < self.count else other, probability
            self.may_link[anaphor] = False
            if self._is_pronoun[anaphor]:
                self.weakest[anaphor] = min(probability, self.weakest[target])
        if self.size[own] > self.size[other]:
            own, other = other, own
        first = min(own, other)
        self.parent[max(own, other)] = first
        self.traits[first] = _combine(self.traits[other], self.traits[own])
        self.heads[first] = self.heads[own] | self.heads[other]
        self.size[first] = self.size[own] + self.size[other]
        if own in self.forms or other in self.forms:
            forms = self.forms.pop(other, ()) + self.forms.pop(own, ())
            self.forms[first] = tuple(dict.fromkeys(forms))[:_MOST_FORMS]

    def match_names(self, one: int, other: int) -> Match:
        return max(match(a, b) for a in self.forms[one] for b in self.forms[other])


def _combine(larger: int, smaller: int) -> int:
    """What the larger entity says stands, so that one wrong link does not change what it is."""
    if larger & GENDERS:
        smaller &= ~(GENDERS | IT | THEY)
    if larger & (GENDERS | SPEAKS):
        smaller &= ~WE
    if larger & TYPES:
        smaller &= ~TYPES
    if larger & (ONE | MANY):
        smaller &= ~(ONE | MANY)
    return larger | smaller


def _traits(ranking: Ranking, cast: Cast) -> Ints:
    table, grammar = ranking.table, ranking.table.grammar
    is_phrase, types = ~table.is_pronoun, cast.names.type.copy()
    marks = ranking.marks * (grammar.person == 3)
    for row, form in cast.form.items():
        types[row] = form.type
        if form.type == Type.PERSON and form.bearer and not marks[row] & GENDERS:
            marks[row] = {Gender.MASCULINE: HE, Gender.FEMININE: SHE}.get(form.bearer.gender, 0)
    is_plural = grammar.number == Number.PLURAL
    is_plain = ~among(grammar.role, Role.MODIFIER)
    return (
        marks
        | _TYPE_BITS[types] * (grammar.person == 3)
        | np.where(is_plural, MANY, ONE) * (is_phrase & is_plain & (grammar.number > 0))
        | np.where(is_plural, WE, SPEAKS) * (grammar.person == 1)
        | PHRASE * is_phrase
        | NAMED * table.is_name
        | RECURS * table.derive(find_characters)
    )
