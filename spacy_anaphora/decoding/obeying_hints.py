"""Makes any system's result obey the hints.

The entities that the hints give are joined first. The system's links are then replayed, and one
that would break a hint gives way to the anaphor's next likely candidate, or to none.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ..document.annotation import PERSONAL_KINDS, Candidates, Ints, Relation, Resolution
from ..document.arrays import among
from ..document.disjoint import DisjointSets
from ..document.hints import Range
from ..errors import AnaphoraError
from ..lang.base import Gender, Number
from ..mentions.alignment import align
from ..mentions.hinted import Known, as_mentions, named_entities, read_known
from ..mentions.table import MentionTable

Options = dict[int, list[tuple[int, int, float]]]


@dataclass
class _Traits:
    """Two clusters may join unless one `bans` what the other `has`, or they have two names."""

    name: int = -1
    has: set[object] = field(default_factory=set)
    bans: set[object] = field(default_factory=set)

    def allows(self, other: "_Traits") -> bool:
        is_named_apart = self.name != other.name and min(self.name, other.name) >= 0
        return not (is_named_apart or self.has & other.bans or other.has & self.bans)


class _Clusters(DisjointSets):
    """The clusters that the hints alone give, ready to be joined further."""

    def __init__(self, table: MentionTable, known: Known) -> None:
        super().__init__(len(table))
        self.table = table
        self.traits: dict[int, _Traits] = defaultdict(_Traits)
        self.links: list[tuple[int, int]] = []
        apart = _rows(table, known.different)
        for n, rows in enumerate(apart):
            for side, row in enumerate(rows):
                self.traits[row].has.add((n, side))
                self.traits[row].bans.add((n, 1 - side))
        latest: dict[int, int] = {}
        speaker = _own_speaker(table, known)
        for row in np.flatnonzero((speaker >= 0) & (table.grammar.person == 2)).tolist():
            self.traits[row].bans.add(("entity", int(speaker[row])))
        for row, entity in named_rows(table, known):
            self.traits[row].name = entity
            self.traits[row].has.add(("entity", entity))
            self._require(latest.get(entity, row), row)
            latest[entity] = row
        for one, other in _rows(table, known.same):
            self._require(one, other)
        for one, other in apart:
            if one == other:
                raise self._contradiction(one, other)
        self._add_agreement(known)

    def allows(self, one: int, other: int) -> bool:
        return self.traits[self.find(one)].allows(self.traits[self.find(other)])

    def join(self, one: int, other: int) -> int:
        first, second = sorted((self.find(one), self.find(other)))
        kept, merged = self.traits[first], self.traits.pop(second, _Traits())
        kept.name = max(kept.name, merged.name)
        kept.has |= merged.has
        kept.bans |= merged.bans
        return super().join(first, second)

    def _require(self, one: int, other: int) -> None:
        if self.find(one) != self.find(other):
            if not self.allows(one, other):
                raise self._contradiction(one, other)
            # A cluster's first mention is the only one that has no link yet.
            early, late = sorted((one, other), key=self.find)
            anaphor = self.find(late)
            self.links.append((anaphor, early if early < anaphor else self.find(early)))
            self.join(one, other)

    def _contradiction(self, one: int, other: int) -> AnaphoraError:
        table = self.table
        doc = table.doc[one]
        text, origin = table.tokens.docs[doc].text, table.tokens.origin[doc]
        places = [
            (table.mentions.start[r] - origin, table.mentions.end[r] - origin) for r in (one, other)
        ]
        words = " and ".join(f"{text[start:end]!r} (character {start})" for start, end in places)
        return AnaphoraError(f"The hints make {words} both the same and different. Remove one.")

    def _add_agreement(self, known: Known) -> None:
        """After the required joins, which win over what a pronoun's form suggests."""
        grammar, speaker = self.table.grammar, _own_speaker(self.table, known)
        is_third = among(grammar.kind, *PERSONAL_KINDS)
        for row in np.flatnonzero(is_third & (grammar.person == 3)).tolist():
            form = {("gender", int(grammar.gender[row])), ("number", int(grammar.number[row]))}
            if self.traits[self.find(row)].name < 0:
                self.traits[self.find(row)].has |= form
                if speaker[row] >= 0:
                    self.traits[self.find(row)].bans.add(("entity", int(speaker[row])))
        for traits in self.traits.values():
            gender, number = int(known.gender[traits.name]), int(known.number[traits.name])
            traits.bans |= {("gender", g) for g in Gender if gender and g not in (0, gender)}
            traits.bans |= {("number", n) for n in Number if number and n not in (0, number)}


def named_rows(table: MentionTable, known: Known) -> list[tuple[int, int]]:
    """(row, known entity) of the hinted names, and of the "I" and "you" of a hinted turn."""
    speaker, grammar = _own_speaker(table, known), table.grammar
    entity = np.select(
        [(speaker >= 0) & (grammar.person == 1), (speaker >= 0) & (grammar.person == 2)],
        [speaker, known.hearer[speaker]],
        named_entities(known, table.head, grammar.kind),
    )
    return [(row, number) for row, number in enumerate(entity.tolist()) if number >= 0]


def _own_speaker(table: MentionTable, known: Known) -> Ints:
    """The speaker of each mention's turn; -1 for a plural, or in speech quoted within the turn."""
    quote, opens_with = table.quotes.quote, table.quotes.of_token[known.turn_first[table.head]]
    is_labelled = np.append(table.quotes.is_label, False)[table.quotes.speaker]
    is_own = (quote == 0) | (quote == opens_with) | is_labelled
    is_own &= table.grammar.number != Number.PLURAL
    return np.where(is_own, known.speaker[table.head], -1)


def rule_out(table: MentionTable, pairs: Candidates) -> Candidates:
    """The pairs less those that a hint forbids outright."""
    known = table.tokens.derive(read_known)
    if known is None:
        return pairs
    clusters = _Clusters(table, known)
    ends = zip(pairs.anaphor.tolist(), pairs.candidate.tolist(), strict=True)
    kept = np.array([clusters.allows(*pair) for pair in ends], dtype=bool)
    return Candidates(pairs.anaphor[kept], pairs.candidate[kept])


def obey_hints(
    table: MentionTable, resolution: Resolution, get_options: Callable[[], Options]
) -> Resolution:
    """The resolution, changed as little as the hints allow. For the options, see `Ranking`."""
    known = table.tokens.derive(read_known)
    if known is None:
        return resolution
    clusters = _Clusters(table, known)
    links = [
        (anaphor, antecedent, Relation.IDENTITY, 1.0) for anaphor, antecedent in clusters.links
    ]
    options = get_options()
    is_bound = {anaphor for anaphor, _ in clusters.links}
    columns = resolution.anaphor, resolution.antecedent, resolution.relation, resolution.probability
    for link in zip(*(column.tolist() for column in columns), strict=True):
        anaphor, antecedent, relation, probability = link
        if anaphor in is_bound:
            continue
        if relation != Relation.IDENTITY:
            links.append(link)
            continue
        others = [option[1:] for option in options.get(anaphor, ())]
        for candidate, chance in [(antecedent, probability), *others]:
            if clusters.find(anaphor) == clusters.find(candidate):
                break
            if clusters.allows(anaphor, candidate):
                clusters.join(anaphor, candidate)
                links.append((anaphor, candidate, relation, chance))
                break
    anaphors, antecedents, relations, chances = np.array(sorted(links)).reshape(-1, 4).T
    return replace(
        resolution,
        cluster=clusters.groups(),
        anaphor=anaphors.astype(np.int64),
        antecedent=antecedents.astype(np.int64),
        relation=relations.astype(np.int64),
        probability=chances,
    )


def with_hinted_mentions(table: MentionTable) -> MentionTable:
    """Words that a hint pairs become a mention, unless one has their head already."""
    known = table.tokens.derive(read_known)
    if known is None:
        return table
    hinted = as_mentions([words for pair in known.same + known.different for words in pair])
    missing = hinted.take(np.flatnonzero(align(table, hinted, one_to_one=False) < 0))
    return MentionTable(table.tokens, table.mentions.extended(missing), table.rules)


def _rows(table: MentionTable, pairs: list[tuple[Range, Range]]) -> list[list[int]]:
    hinted = as_mentions([words for pair in pairs for words in pair])
    rows: Ints = align(table, hinted, one_to_one=False)
    if (rows < 0).any():
        raise AnaphoraError(
            "A hint names words that are no mention, because it was set after candidate_finder "
            "ran. Run the pipeline on the Doc again."
        )
    return rows.reshape(-1, 2).tolist()
