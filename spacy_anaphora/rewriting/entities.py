"""Chooses the words that replace an anaphor: its entity's best-supported name, else a description.

The language's rewriter supplies the grammar.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import log, prod

import numpy as np

from ..document.annotation import Kind, Relation, Resolution
from ..document.words import NOTHING, Place, Word
from ..document.zero_storage import StoredZero
from ..lang.base import Gender, Number
from ..lang.rewriting import LONGEST, CautiousRewriter, Wording
from .evidence import Evidence
from .paths import Path, Paths
from .turns import MARKS, Turns

PRONOUNS = (Kind.PERSONAL, Kind.POSSESSIVE)
# These two bounds keep the work for one anaphor constant.
_TRIED = 4
_DEEPEST = 4
_SURE = 0.75
"""A name is taken if it is this probable, given the best phrase. So is a name's fuller form."""
_NEARBY = 3
"""For how many sentences a phrase that still holds a pronoun keeps its meaning."""


@dataclass(frozen=True)
class Naming:
    wording: Wording
    sources: tuple[int, ...]
    path: Path
    """From the mention that is named to the one whose words these are."""
    inner: tuple[int, ...] = ()
    """The mentions whose own namings are part of the words: the "his" of "his aunt"."""


class Entities:
    """The words for each mention's entity, and how probable they are. Mentions are rows."""

    def __init__(
        self,
        links: Resolution,
        places: list[Place],
        rewriter: CautiousRewriter,
        turns: Turns,
        subjects: Sequence[int] = (),
    ) -> None:
        """`subjects` are the antecedents of dropped subjects, which may have no other link."""
        self.rewriter, self.places, self._calibration = rewriter, places, links.calibration
        self.entity: list[int] = links.cluster.tolist()
        self._paths, self._turns = Paths(links), turns
        self.split: dict[int, list[int]] = {}
        self.sense: dict[int, int] = {}
        self._antecedent: dict[int, int] = {}
        self._link: dict[int, float] = {}
        columns = (links.anaphor, links.antecedent, links.relation, links.probability)
        for row, antecedent, relation, link in zip(*(c.tolist() for c in columns), strict=True):
            self._link[row] = link
            if relation == Relation.SPLIT:
                self.split.setdefault(row, []).append(antecedent)
            elif relation == Relation.SENSE:
                self.sense[row] = antecedent
            elif self.entity[row] == self.entity[antecedent]:
                self._antecedent[row] = antecedent

        # Most mentions are linked to nothing, and their grammar is never needed.
        is_linked = np.bincount(links.cluster, minlength=len(places))[links.cluster] > 1
        is_linked[links.anaphor] = is_linked[links.antecedent] = is_linked[list(subjects)] = True
        self.kinds = {
            row: rewriter.kind_of(places[row])
            for row in np.flatnonzero(is_linked).tolist()
            if places[row].first
        }
        self._names, self._phrases = _Sources(), _Sources()
        self._pronouns: dict[Word, int] = {}
        self._other_pronouns: dict[Word, int] = {}
        """ "I", "your" and their like, which are never replaced where they stand."""
        for row, kind in self.kinds.items():
            is_phrase = kind in (Kind.NOMINAL, Kind.COORDINATION) or row in self.split
            for sources, is_one in ((self._names, kind == Kind.NAME), (self._phrases, is_phrase)):
                sources.add(row, self.entity[row], self._antecedent.get(row, row), is_one=is_one)
            if kind in PRONOUNS:
                self._pronouns[places[row].last] = row
            elif kind == Kind.UNKNOWN and places[row].first is places[row].last:
                self._other_pronouns[places[row].last] = row
        self._quotes = list(accumulate(word.text in MARKS for word in rewriter.words.all))
        self._known: dict[int, Naming | None] = {}

    def naming(self, row: int, depth: int = 0) -> Naming | None:
        """The words for the entity of a mention, fit to stand in its place."""
        if row not in self._known and depth <= _DEEPEST:
            self._known[row] = None  # nested pronouns may lead back here
            self._known[row] = self._choose(row, depth)
        return self._known.get(row)

    def subject(self, zero: StoredZero, verb: Word) -> Naming | None:
        """The words for a dropped subject: its antecedent's name if that is sure, else its own."""
        (row, *others), link = zero.antecedents, Path.of_link(zero.probability)
        if others:
            options = [self._together(zero.antecedents, zero.probability, 0)]
        else:
            options = [self.naming(row)]
            if self.kinds.get(row) in (Kind.NOMINAL, Kind.COORDINATION):
                is_sure = options[0] is not None and options[0].path.weakest >= _SURE
                options.insert(is_sure, self._own(row, row, 0))
            options = [each and replace(each, path=link.then(each.path)) for each in options]
        for found in filter(None, options):
            is_plural = found.wording.number == Number.PLURAL
            if is_plural == (zero.number == Number.PLURAL) and self._holds(found, verb):
                return found
        return None

    def completion(self, row: int) -> Naming:
        """For a lone article, the mention that has its noun. The rewriter finds the words."""
        return Naming(Wording(()), (self.sense[row],), Path.of_link(self._link[row]))

    def evidence(self, row: int, naming: Naming, verb: Word = NOTHING) -> Evidence:
        """For a dropped subject, `row` is its antecedent."""
        source, here, kind = naming.sources[-1], self.places[row], self.kinds.get(row, Kind.UNKNOWN)
        form = self.rewriter.form_of(here) if kind in PRONOUNS else kind.name
        return Evidence(
            anaphor=row,
            source=source if self.entity[source] == self.entity[row] else -1,
            path=naming.path,
            first_link=self._link.get(row, naming.path.weakest),
            form="zero" if verb else form,
            is_name=self.kinds.get(source) == Kind.NAME,
            sentences=abs((verb or here.first).sentence - self.places[source].first.sentence),
        )

    def probability(self, evidence: Evidence, naming: Naming) -> float:
        """That the words are right, with every pronoun that was replaced within them."""
        named = ((each, own) for each in naming.inner if (own := self._known[each]))
        inner = (self.probability(self.evidence(each, own), own) for each, own in named)
        return prod(inner, start=evidence.probability(self._calibration))

    def _choose(self, row: int, depth: int) -> Naming | None:
        for source in self._sources(row):
            if source in self.split:
                found = self._together(self.split[source], self._link[source], depth)
            else:
                found = self._fullest(source, row, depth)
            if (
                found
                and sum(len(part.split()) for part in found.wording.parts) <= LONGEST
                and self._holds(found, self.places[row].first)
                and self.rewriter.agrees(found.wording, self.places[row])
            ):
                return replace(found, path=self._paths.between(row, source).then(found.path))
        return None

    def _sources(self, row: int) -> Iterator[int]:
        """The mentions to take words from, the best first.

        A noun phrase gives way only to a name, and a name only to a fuller form of itself.
        """
        kind, entity = self.kinds.get(row), self.entity[row]
        if kind == Kind.NAME or row in self.split:
            yield row
        if kind == Kind.NAME:
            return
        groups = [self._names] if kind == Kind.NOMINAL else [self._names, self._phrases]
        antecedent = self._antecedent.get(row, row)

        def doubt(source: int) -> tuple[float, bool]:
            """ "Ann ... the pilot ... she" keeps to "the pilot" unless she is surely Ann."""
            allowance = log(_SURE) * (self.kinds[source] == Kind.NAME)
            return self._paths.between(row, source).doubt + allowance, source > row

        # The others are seldom needed, so their paths wait until the nearest have failed.
        tried = {row}
        for count in (1, _TRIED):
            near = (each for group in groups for each in group.near(row, entity, antecedent, count))
            fresh = [each for each in dict.fromkeys(near) if each not in tried]
            tried.update(fresh)
            yield from sorted(fresh, key=doubt) if fresh[1:] else fresh

    def _fullest(self, source: int, row: int, depth: int) -> Naming | None:
        """For "Lee", the "Ann Lee" with which the entity was introduced."""
        found = self._own(source, row, depth)
        if found is None or self.kinds[source] != Kind.NAME:
            return found
        words = set(found.wording.parts[0].split())
        for other in self._names.rows[self.entity[source]][:_TRIED]:
            fuller = self._own(other, row, depth) if other < source else None
            if fuller and not fuller.wording.has_pronoun:
                extra = set(fuller.wording.parts[0].split())
                if words < extra and all(map(_is_name_word, extra - words)):
                    weakest = self._paths.between(source, other).weakest
                    if weakest >= _SURE:
                        return replace(fuller, path=Path.of_link(weakest))
        return found

    def _own(self, source: int, row: int, depth: int) -> Naming | None:
        nested: dict[int, Naming | None] = {}

        def lookup(word: Word) -> Wording | None:
            pronoun = self._pronouns.get(word)
            # Where "my sister" would mean another's, she is "Ann's sister".
            if word in self._other_pronouns and self._turns.speaker(word) is not None:
                is_near = self._is_near(self.places[source].first, self.places[row].first)
                pronoun = None if is_near else self._other_pronouns[word]
            if pronoun is None:
                return None
            found = nested[pronoun] = self.naming(pronoun, depth + 1)
            return found.wording if found else None

        wording = self.rewriter.wording(self.places[source], self.places[row], lookup)
        # "The author of his biography" cannot say who "his" is.
        if not wording or any(self.entity[each] == self.entity[source] for each in nested):
            return None
        return Naming(wording, (source,), Path(), tuple(filter(nested.get, nested)))

    def _together(self, rows: Sequence[int], link: float, depth: int) -> Naming | None:
        """ "Clara and Daniel", for the "they" whose antecedent is split between them."""
        members, inner = [], []
        for each in {self.entity[each]: each for each in rows}.values():
            if found := self.naming(each, depth + 1):
                inner.append(each)
            elif self.kinds.get(each) in (Kind.NOMINAL, Kind.COORDINATION):
                found = self._own(each, each, depth + 1)
                inner += found.inner if found else ()
            if not found:
                return None
            members.append(found)
        parts = tuple(part for each in members for part in each.wording.parts)
        if not self.rewriter.conjunction or len(members) < 2 or len(set(parts)) < len(parts):
            return None
        has_pronoun = any(each.wording.has_pronoun for each in members)
        wording = Wording(parts, Number.PLURAL, Gender.UNKNOWN, has_pronoun)
        sources = tuple(source for each in members for source in each.sources)
        return Naming(wording, sources, Path.of_link(link), tuple(inner))

    def _holds(self, found: Naming, here: Word) -> bool:
        """In '"My uncle left," said Ann. He was tired', "He" is not "my uncle"."""
        words = (self.places[source].first for source in found.sources)
        return not found.wording.has_pronoun or all(self._is_near(word, here) for word in words)

    def _is_near(self, there: Word, here: Word) -> bool:
        return (
            self._quotes[there.i] == self._quotes[here.i]
            and abs(there.sentence - here.sentence) <= _NEARBY
            and self._turns.speaker(there) == self._turns.speaker(here)
        )


class _Sources:
    """The mentions of one sort that can lend their words: names, or other phrases."""

    def __init__(self) -> None:
        self.rows: dict[int, list[int]] = {}
        """By entity, in text order."""
        self._reached: dict[int, int] = {}
        """For a mention, the first of them that its links lead to."""

    def add(self, row: int, entity: int, antecedent: int, *, is_one: bool) -> None:
        if is_one:
            self.rows.setdefault(entity, []).append(row)
            self._reached[row] = row
        elif antecedent in self._reached:
            self._reached[row] = self._reached[antecedent]

    def near(self, row: int, entity: int, antecedent: int, count: int) -> list[int]:
        """The nearest before the row and the one that its links lead to; later ones if need be."""
        rows = self.rows.get(entity, [])
        at = bisect_left(rows, row)
        reached = [self._reached[antecedent]] if antecedent in self._reached else []
        later = rows[at : at + count] if count > 1 or not at else []
        return rows[max(at - count, 0) : at][::-1] + reached + later


def _is_name_word(word: str) -> bool:
    """ "Ann", "Dr." or "Mary-Jo"; not an owner or a description."""
    return word[0].isupper() and word.replace("-", "").replace(".", "").isalpha()
