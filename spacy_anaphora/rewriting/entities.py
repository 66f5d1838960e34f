"""Chooses the words that replace an anaphor: a name of its entity, else a description.

The language's rewriter supplies the grammar.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np

from ..document.annotation import Ints, Kind, Relation, Resolution
from ..document.disjoint import DisjointSets
from ..document.view import View
from ..document.words import Word
from ..lang.base import Gender, Number
from ..lang.rewriting import LONGEST, CautiousRewriter, Wording

PRONOUNS = (Kind.PERSONAL, Kind.POSSESSIVE)
# These two bounds keep the work for one anaphor constant.
_TRIED = 4
_DEEPEST = 4
_SURE = 0.7
_NEARBY = 3
"""For how many sentences a phrase that still holds a pronoun keeps its meaning."""
_QUOTES = frozenset("\" “ ” « » „ ‘ — ― `` ''".split())


@dataclass(frozen=True)
class Naming:
    wording: Wording
    sources: tuple[int, ...]


class Entities:
    """Mentions are rows. Links less probable than `threshold` count as absent."""

    def __init__(self, view: View, rewriter: CautiousRewriter, threshold: float) -> None:
        links, words = view.resolution, rewriter.words
        assert links is not None
        self.rewriter = rewriter
        self.places = [words.place(m.start_char, m.end_char) for m in view.mentions]
        kept = links.probability >= threshold
        self.split: dict[int, list[int]] = {}
        self.sense: dict[int, int] = {}
        columns = (links.anaphor[kept], links.antecedent[kept], links.relation[kept])
        for anaphor, antecedent, relation in zip(*(c.tolist() for c in columns), strict=True):
            if relation == Relation.SPLIT:
                self.split.setdefault(anaphor, []).append(antecedent)
            elif relation == Relation.SENSE:
                self.sense[anaphor] = antecedent
        cluster = _clusters(links, threshold)
        self._sure: list[int] = _clusters(links, max(threshold, _SURE)).tolist()
        self.entity: list[int] = cluster.tolist()

        # Most mentions are linked to nothing, and their grammar is never needed.
        is_linked = np.bincount(cluster, minlength=len(cluster))[cluster] > 1
        is_linked[links.anaphor] = is_linked[links.antecedent] = True
        self.kinds = {
            row: rewriter.kind_of(self.places[row])
            for row in np.flatnonzero(is_linked).tolist()
            if self.places[row].first
        }
        self._names: dict[int, list[int]] = {}
        self._phrases: dict[int, list[int]] = {}
        self._pronouns: dict[Word, int] = {}
        for row, kind in self.kinds.items():
            if kind == Kind.NAME:
                self._names.setdefault(self.entity[row], []).append(row)
            elif kind in (Kind.NOMINAL, Kind.COORDINATION) or row in self.split:
                self._phrases.setdefault(self.entity[row], []).append(row)
            if kind in PRONOUNS:
                self._pronouns[self.places[row].last] = row
        self._quotes = list(accumulate(word.text in _QUOTES for word in words.all))
        self._known: dict[int, Naming | None] = {}

    def naming(self, row: int, depth: int = 0) -> Naming | None:
        """The words for the entity of a mention, fit to stand in its place."""
        if row not in self._known and depth <= _DEEPEST:
            self._known[row] = None  # nested pronouns may lead back here
            self._known[row] = self._choose(row, depth)
        return self._known.get(row)

    def _choose(self, row: int, depth: int) -> Naming | None:
        for source in self._sources(row):
            if source in self.split:
                found = self._together(source, depth)
            else:
                found = self._fullest(source, row, depth)
            if (
                found
                and sum(len(part.split()) for part in found.wording.parts) <= LONGEST
                and self._holds(found, row)
                and self.rewriter.agrees(found.wording, self.places[row])
            ):
                return found
        return None

    def _sources(self, row: int) -> Iterator[int]:
        """Names before other phrases; of each, the nearest earlier ones, then later ones.

        A noun phrase gives way only to a name, and a name only to a fuller form of itself.
        """
        kind, entity = self.kinds.get(row), self.entity[row]
        if kind == Kind.NAME:
            yield row
            return
        lists = [self._names.get(entity, [])]
        if kind != Kind.NOMINAL:
            lists.append(self._phrases.get(entity, []))
        edges = [(rows, bisect_left(rows, row + (row in self.split))) for rows in lists]
        earlier = [rows[max(at - _TRIED, 0) : at][::-1] for rows, at in edges]
        if len(earlier) > 1 and all(earlier):
            name, phrase = (rows[0] for rows in earlier)
            # "Ann ... the pilot ... she" keeps to "the pilot" unless she is surely Ann.
            if name < phrase and self._sure[name] != self._sure[phrase]:
                earlier.reverse()
        yield from chain(*earlier)
        for rows, at in edges:
            yield from rows[at : at + _TRIED]

    def _fullest(self, source: int, row: int, depth: int) -> Naming | None:
        """For "Lee", the "Ann Lee" with which the entity was introduced."""
        found = self._own(source, row, depth)
        if found is None or self.kinds[source] != Kind.NAME:
            return found
        words = set(found.wording.parts[0].split())
        for other in self._names[self.entity[source]][:_TRIED]:
            fuller = self._own(other, row, depth) if other < source else None
            if fuller and not fuller.wording.has_pronoun:
                extra = set(fuller.wording.parts[0].split())
                if words < extra and all(map(_is_name_word, extra - words)):
                    return fuller
        return found

    def _own(self, source: int, row: int, depth: int) -> Naming | None:
        nested = set()

        def lookup(word: Word) -> Wording | None:
            if word not in self._pronouns:
                return None
            nested.add(self.entity[self._pronouns[word]])
            found = self.naming(self._pronouns[word], depth + 1)
            return found.wording if found else None

        wording = self.rewriter.wording(self.places[source], self.places[row], lookup)
        # "The author of his biography" cannot say who "his" is.
        return Naming(wording, (source,)) if wording and self.entity[source] not in nested else None

    def _together(self, row: int, depth: int) -> Naming | None:
        """ "Clara and Daniel", for the "they" whose antecedent is split between them."""
        members = []
        for each in {self.entity[each]: each for each in self.split[row]}.values():
            found = self.naming(each, depth + 1)
            if not found and self.kinds.get(each) in (Kind.NOMINAL, Kind.COORDINATION):
                found = self._own(each, each, depth + 1)
            if not found:
                return None
            members.append(found)
        parts = tuple(part for each in members for part in each.wording.parts)
        if not self.rewriter.conjunction or len(members) < 2 or len(set(parts)) < len(parts):
            return None
        has_pronoun = any(each.wording.has_pronoun for each in members)
        wording = Wording(parts, Number.PLURAL, Gender.UNKNOWN, has_pronoun)
        return Naming(wording, tuple(source for each in members for source in each.sources))

    def _holds(self, found: Naming, row: int) -> bool:
        """In '"My uncle left," said Ann. He was tired', "He" is not "my uncle"."""
        here = self.places[row].first
        return not found.wording.has_pronoun or all(
            self._quotes[word.i] == self._quotes[here.i]
            and abs(word.sentence - here.sentence) <= _NEARBY
            for word in (self.places[source].first for source in found.sources)
        )


def _is_name_word(word: str) -> bool:
    """ "Ann", "Dr." or "Mary-Jo"; not an owner or a description."""
    return word[0].isupper() and word.replace("-", "").replace(".", "").isalpha()


def _clusters(links: Resolution, threshold: float) -> Ints:
    """What is left of the clusters without the links that are less probable than `threshold`."""
    kept = links.probability >= threshold
    if kept.all():
        return links.cluster
    kept &= links.relation == Relation.IDENTITY
    clusters = DisjointSets(len(links.cluster))
    for pair in zip(links.anaphor[kept].tolist(), links.antecedent[kept].tolist(), strict=True):
        clusters.join(*pair)
    return clusters.groups()
