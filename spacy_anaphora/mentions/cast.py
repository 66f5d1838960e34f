"""The cast: which names of a text belong to one bearer, judged over the whole text at once.

"Ann Lee", "Ann" and "Miss Lee" get one bearer, and "Mrs. Lee" another. A bare "Lee", which fits
both, gets none: it is decided where it stands.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from ..document.annotation import Candidates, Kind
from ..document.arrays import among
from ..lang.base import Gender, Number
from .names import Name, Names, Type
from .table import MentionTable

# So many bearers of one word are compared, which keeps a long list of names linear.
_MOST_NAMESAKES = 24
# How many times more often one must be mentioned than the others to be the one that is meant.
_DOMINANT = 3
_FREQUENT = 8
# The share of a name's mentions that may stand in one clause with another name of its bearer.
_SIDE_BY_SIDE = 0.03


class Match(IntEnum):
    """How two names stand to each other. Among several, the highest counts."""

    UNRELATED = 0
    RELATED = 1
    CLASH = 2


@dataclass(eq=False)
class Form:
    """One way in which a Doc names something, with all the rows where it does."""

    name: Name
    rows: list[int] = field(default_factory=list)
    type: int = Type.OTHER
    gender: int = Gender.UNKNOWN
    bearer: "Bearer | None" = None
    fits: "list[Bearer]" = field(default_factory=list)
    """If it has no bearer: those that it could name."""


@dataclass(eq=False)
class Bearer:
    forms: list[Form]
    """The fullest first."""

    @property
    def rows(self) -> list[int]:
        return [row for form in self.forms for row in form.rows]

    @cached_property
    def gender(self) -> Gender:
        """Once all its forms are known: by a title, else by the pronouns of its fullest name."""
        genders = [form.name.gender for form in self.forms] + [form.gender for form in self.forms]
        return Gender(next(filter(None, genders), 0))

    @property
    def is_titled_woman(self) -> bool:
        return any(each.name.address and each.name.gender == Gender.FEMININE for each in self.forms)

    @property
    def count(self) -> int:
        return sum(len(form.rows) for form in self.forms)


def match(one: Form, other: Form) -> Match:
    if one is other or one.bearer in other.fits or other.bearer in one.fits:
        return Match.RELATED
    if one.bearer and one.bearer is other.bearer:
        return Match.RELATED
    if one.type == other.type == Type.PERSON:
        if one.fits and other.fits and _agree(one, other) and one.name.words == other.name.words:
            return Match.RELATED
        own, theirs = one.name.whole, other.name.whole
        if len(own) == len(theirs) == 1 and _is_same(own[0], theirs[0], may_clip=True):
            return Match.RELATED  # "Ben", "Benjamin"
        is_namesake = not set(one.name.words).isdisjoint(other.name.words)
        return Match.CLASH if is_namesake or not _agree(one, other) else Match.UNRELATED
    short, long = sorted((one.name.whole, other.name.whole), key=len)
    return Match.RELATED if set(short) <= set(long) else Match.UNRELATED


class Cast:
    """`form` has an entry for the row of each mention that holds a name."""

    def __init__(self, table: MentionTable, pairs: Candidates) -> None:
        self.names = table.derive(Names)
        self.form: dict[int, Form] = {}
        self.bearers: list[Bearer] = []
        if not self.names.of:
            return
        self._table, grammar = table, table.grammar
        # How much of "he", and of "she", the ranker gives to each mention.
        assert pairs.probability is not None
        is_named = table.is_name[pairs.candidate]
        anaphor, candidate = pairs.anaphor[is_named], pairs.candidate[is_named]
        is_one = among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE)
        gender = (grammar.gender * (is_one & (grammar.number == Number.SINGULAR)))[anaphor]
        self._he, self._she = (
            np.bincount(
                candidate, pairs.probability[is_named] * (gender == each), len(table)
            ).tolist()
            for each in (Gender.MASCULINE, Gender.FEMININE)
        )
        self._types = self.names.type.tolist()
        self._places = np.where(grammar.clause >= 0, grammar.clause, -1 - table.sentence).tolist()
        docs: dict[int, dict[Name, Form]] = defaultdict(dict)
        for row, name in self.names.of.items():
            forms = docs[int(table.doc[row])]
            self.form[row] = forms.get(name) or forms.setdefault(name, Form(name))
            self.form[row].rows.append(row)
        for forms in docs.values():
            listed = list(forms.values())
            self._classify(listed)
            self._cast_people([form for form in listed if form.type == Type.PERSON])
            self._cast_others([form for form in listed if form.type != Type.PERSON])

    def _classify(self, forms: list[Form]) -> None:
        """A recogniser calls one name a person here and a town there, so all its mentions vote."""
        votes: dict[tuple[str, ...], list[float]] = defaultdict(lambda: [0.0] * len(Type))
        pronouns: dict[tuple[str, ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
        for form in forms:
            own, genders = votes[form.name.words], pronouns[form.name.words[:1]]
            he, she = (sum(mass[row] for row in form.rows) for mass in (self._he, self._she))
            for row in form.rows:
                own[self._types[row]] += 1
            own[Type.PERSON] += self._table.rules.cues.natural_gender * 2 * (he + she)
            if not form.name.gender:
                genders[:] = genders[0] + he, genders[1] + she
        for form in forms:
            own = votes[form.name.words]
            best = max(Type.PERSON, Type.ORGANISATION, Type.PLACE, key=own.__getitem__)
            form.type = best if own[best] >= 0.5 else Type.OTHER
            if form.name.address and form.name.gender:
                form.type = Type.PERSON
            form.gender = form.name.gender or _gender(*pronouns[form.name.words[:1]])
        people = [form.name for form in forms if form.type == Type.PERSON]
        parts = {word for name in people if len(name.whole) > 1 for word in name.words}
        firms = {form.name.whole[0] for form in forms if len(form.name.whole) > 1 and form.type > 1}
        for form in forms:
            if not form.type and form.name.words[-1] in parts and len(form.name.words[0]) == 1:
                form.type = Type.PERSON  # "B. Ward"
            elif len(form.name.whole) == 1 and form.name.whole[0] in parts:
                # "Ford" stays a firm beside "Henry Ford" if nothing says otherwise.
                own = votes[form.name.words]
                is_doubted = own[Type.PERSON] >= 0.25 * len(form.rows) or not form.type
                if is_doubted or (self._speaks(form) and form.name.whole[0] not in firms):
                    form.type = Type.PERSON

    def _speaks(self, form: Form) -> bool:
        return form.type == Type.PLACE and bool(self._table.is_subject[form.rows].mean() > 0.3)

    def _cast_people(self, forms: list[Form]) -> None:
        """From the fullest names to the barest, each goes to the one bearer that it fits."""
        full = [form.name.words for form in forms for _ in form.rows if len(form.name.words) > 1]
        given = Counter(words[0] for words in full) - Counter(words[-1] for words in full)
        first_claim: dict[tuple[str, bool], int] = {}
        for form in sorted(forms, key=lambda form: form.name.address):
            if form.name.address:
                first_claim.setdefault(_claim(form), form.name.address)

        def turn(form: Form) -> tuple[int, int, int, int]:
            name = form.name
            is_bare = name.words == name.whole
            stage = 0 if len(name.words) > 1 else 1 if name.words[0] in given else 2 + is_bare
            return stage, -len(name.words), (name.address or 99) + is_bare, -len(form.rows)

        index: dict[str, list[Bearer]] = defaultdict(list)
        for form in sorted(forms, key=turn):
            name = form.name
            fits = [each for each in index[name.words[-1]] if _fits(form, each)]
            is_titled = len(name.words) == 1 and bool(name.address or name.gender)
            if is_titled:
                fits = [each for each in fits if not self._side_by_side(form, each)]
                # Beside a Miss Lee, Mrs. Lee is not the Ann Lee whom nobody calls "Mrs.".
                if name.address and first_claim[_claim(form)] != name.address:
                    fits = [b for b in fits if any(f.name.address == name.address for f in b.forms)]
            elif len(name.words) == 1 and name.words[0] not in given:
                # Where women are "Miss Lee" and "Mrs. Lee", a bare "Lee" is a man.
                fits = [each for each in fits if not each.is_titled_woman] or fits
            if len(fits) > 1:
                best = max(fits, key=lambda each: each.count)
                rest = sum(each.count for each in fits) - best.count
                is_usual = name.words[0] in given and len(form.rows) >= max(_FREQUENT, 2 * rest)
                if is_usual or (is_titled and best.count >= _DOMINANT * rest):
                    fits = [best]
            if len(fits) > 1:
                form.fits = fits
            elif self._give(form, fits[0] if fits else None):
                for word in set(name.words):
                    if len(index[word]) < _MOST_NAMESAKES and form.bearer:
                        index[word].append(form.bearer)

    def _cast_others(self, forms: list[Form]) -> None:
        """The same words, the initials, or the first word of an organisation."""
        same: dict[tuple[str, ...], Bearer | None] = {}
        short: dict[str, list[Bearer]] = defaultdict(list)
        for form in sorted(forms, key=lambda form: -len(form.name.whole)):
            words = form.name.whole
            fits = short[words[0]] if len(words) == 1 and form.type != Type.PLACE else []
            fits = fits or (short[words[0].upper()] if len(words) == 1 else [])
            if self._give(form, same.get(words) or (fits[0] if len(fits) == 1 else None)):
                assert form.bearer
                if len(words) > 1:
                    short[self.names.initials(form.rows[0])].append(form.bearer)
                    if form.type == Type.ORGANISATION:
                        short[words[0]].append(form.bearer)
            same[words] = form.bearer

    def _give(self, form: Form, bearer: Bearer | None) -> bool:
        """Give a form to a bearer. With none it gets a new one, and the answer is True."""
        form.bearer = bearer or Bearer([])
        form.bearer.forms.append(form)
        if bearer is None:
            self.bearers.append(form.bearer)
        return bearer is None

    def _side_by_side(self, form: Form, bearer: Bearer) -> bool:
        """ "Ann Lee went home with Mrs. Lee" speaks of two women."""
        theirs = {self._places[row] for row in bearer.rows}
        shared = sum(self._places[row] in theirs for row in form.rows)
        return shared > _SIDE_BY_SIDE * min(len(form.rows), len(theirs))


def _gender(he: float, she: float) -> int:
    if max(he, she) < 0.6 or max(he, she) < _DOMINANT * min(he, she):
        return Gender.UNKNOWN
    return Gender.MASCULINE if he > she else Gender.FEMININE


def _claim(form: Form) -> tuple[str, bool]:
    return form.name.words[-1], form.name.gender == Gender.FEMININE


def _agree(one: Form, other: Form) -> bool:
    """Whether nothing but their words could tell two names apart."""
    a, b = one.name, other.name
    # Pronouns say little about a bare surname, which a whole family shares.
    genders = (one.gender, other.gender) if a.gender or b.gender else (0, 0)
    facts = (genders, (a.address, b.address), (a.generation, b.generation))
    return all(own == theirs or not (own and theirs) for own, theirs in facts)


def _fits(form: Form, bearer: Bearer) -> bool:
    is_bare = form.name.words == form.name.whole and len(form.name.words) == 1
    return _is_short_for(form.name.words, bearer.forms[0].name.words) and (
        is_bare or all(_agree(form, each) for each in bearer.forms)
    )


def _is_short_for(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Whether its words come in the same order there, perhaps as initials or clipped ("Ben")."""
    if 2 < len(short) < len(long) and all(len(word) == 1 for word in short[1:-1] + long[1:-1]):
        return False  # George W. Bush, George H. W. Bush
    rest = iter(long)
    return all(any(_is_same(word, each, len(short) > 1) for each in rest) for word in short)


def _is_same(word: str, other: str, may_clip: bool) -> bool:
    short, long = sorted((word, other), key=len)
    is_clipped = len(short) == 1 or 3 <= len(short) <= len(long) - 3
    return word == other or (may_clip and is_clipped and long.startswith(short))
