"""Cardie and Wagstaff (1999): coreference as clustering under a distance between noun phrases.

From the last mention to the first, each is merged with every earlier one within the radius,
nearest first, unless the two clusters hold a pair that is incompatible. A pair's points are the
radius less its distance.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from spacy.symbols import ADJ, NOUN, NUM, PROPN

from ...document.annotation import Bools, Ints, Kind, Relation
from ...document.arrays import among, next_where
from ...document.disjoint import DisjointSets
from ...lang.base import Determiner, Gender, Role
from . import filters
from .facts import Facts
from .resolver import Resolver, Verdict

# The paper's weights of minus infinity are finite here, so that points can be added up.
CARDIE_WAGSTAFF_WEIGHTS = {
    "radius": 4,
    "words": -10,
    "head_noun": -1,
    "position": -5,
    "pronoun": -4,
    "article": -4,
    "substring": 1000,
    "appositive": 1000,
}
_HUMAN = 1
_INDEFINITE = (Determiner.INDEFINITE, Determiner.PARTIAL, Determiner.NEGATIVE, Determiner.OTHER)
_LONGEST = 12


def _semantic_class(facts: Facts) -> Ints:
    """People are one class. For want of WordNet, any other noun is a class of its own."""
    grammar, is_pronoun = facts.grammar, facts.table.is_pronoun
    return np.where(facts.is_person, np.uint64(_HUMAN), grammar.lemma * ~is_pronoun)


def _animacy(facts: Facts) -> Ints:
    """1 for a person, 2 for a thing; 0 for a pronoun that may be either."""
    is_neuter = (facts.grammar.gender == Gender.NEUTER) & facts.cues.natural_gender
    return np.where(facts.is_person, 1, 2 * (is_neuter | ~facts.table.is_pronoun))


def _traits(facts: Facts) -> dict[str, Ints]:
    """What all members of a cluster must share, where they show it."""
    grammar = facts.grammar
    return {
        "person": grammar.person,
        "number": grammar.number,
        "gender": grammar.gender,
        "animacy": _animacy(facts),
        "semantic_class": _semantic_class(facts),
    }


def _words(facts: Facts) -> list[tuple[int, ...]]:
    """The content words of each phrase, up to the first function word after its head."""
    tokens, table = facts.tokens, facts.table
    is_content = among(tokens.pos, NOUN, PROPN, ADJ, NUM)
    after = np.append(next_where(~is_content)[1:], len(tokens))[table.head]
    stop = np.minimum(
        np.where(facts.grammar.kind == Kind.COORDINATION, table.stop, after), table.stop
    )
    first = np.maximum(table.first, stop - _LONGEST)
    words = (tokens.lower * (is_content | facts.tokens_at(table.head))).tolist()
    edges = zip(first.tolist(), stop.tolist(), strict=True)
    return [tuple(filter(None, words[start:end])) for start, end in edges]


def _compare(later: tuple[int, ...], earlier: tuple[int, ...]) -> tuple[float, bool]:
    """(the share of unmatched words, whether the earlier phrase includes the later as a run)."""
    longer = max(len(set(later)), len(set(earlier)), 1)
    shared = len(set(later).intersection(earlier))
    runs = (earlier[at : at + len(later)] for at in range(len(earlier)))
    return 1 - shared / longer, shared > 0 and later in runs


@dataclass
class _Cluster:
    traits: tuple[int, ...]
    names: set[frozenset[int]]

    def is_compatible(self, other: "_Cluster") -> bool:
        pairs = zip(self.traits, other.traits, strict=True)
        return not any(x != y and x and y for x, y in pairs) and not any(
            name.isdisjoint(theirs) for name in self.names for theirs in other.names
        )

    def admit(self, other: "_Cluster") -> None:
        self.traits = tuple(x or y for x, y in zip(self.traits, other.traits, strict=True))
        self.names |= other.names


def weigh_distance(facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
    table, grammar, a, c = facts.table, facts.grammar, verdict.a, verdict.c
    traits, words = _traits(facts), _words(facts)
    verdict.vetoes |= {name: filters.differ(trait, a, c) for name, trait in traits.items()}

    are_phrases = ~table.is_pronoun[a] & ~table.is_pronoun[c]
    compared = np.flatnonzero(are_phrases & verdict.is_admitted)
    rows = zip(a[compared].tolist(), c[compared].tolist(), strict=True)
    unmatched, is_included = np.zeros((2, len(a)))
    found = np.array([_compare(words[x], words[y]) for x, y in rows]).reshape(-1, 2)
    unmatched[compared], is_included[compared] = found.T
    verdict.vetoes["proper_name"] = table.is_name[a] & table.is_name[c] & (unmatched == 1)

    is_appositive = grammar.role == Role.APPOSITION
    values = {
        "radius": np.ones(len(a)),
        "words": unmatched,
        "head_noun": are_phrases & (grammar.word[a] != grammar.word[c]),
        "position": (a - c) / np.maximum(np.diff(table.bounds) - 1, 1)[table.doc[a]],
        "pronoun": table.is_pronoun[c] & ~table.is_pronoun[a],
        "article": (among(grammar.determiner, *_INDEFINITE) & ~is_appositive)[a],
        "substring": is_included,
        "appositive": is_appositive[a] & (grammar.governor[a] == table.root[c]),
    }
    verdict.points |= {name: float(weights[name]) * value for name, value in values.items()}
    is_close = verdict.is_admitted & (verdict.total > 0)
    verdict.joined = _merge(facts, verdict, is_close, traits, words)
    verdict.vetoes["cluster_incompatible"] = is_close & ~verdict.joined


def _merge(
    facts: Facts,
    verdict: Verdict,
    is_close: Bools,
    traits: Mapping[str, Ints],
    words: list[tuple[int, ...]],
) -> Bools:
    """Which of the close pairs end up in one cluster."""
    rows = zip(*(trait.tolist() for trait in traits.values()), strict=True)
    clusters = [
        _Cluster(row, {frozenset(own)} if is_name else set())
        for row, own, is_name in zip(rows, words, facts.table.is_name.tolist(), strict=True)
    ]
    groups = DisjointSets(len(clusters))
    pairs = np.flatnonzero(is_close)
    pairs = pairs[np.lexsort((-verdict.c[pairs], -verdict.a[pairs]))]
    for a, c in zip(verdict.a[pairs].tolist(), verdict.c[pairs].tolist(), strict=True):
        own, other = groups.find(a), groups.find(c)
        if own != other and clusters[own].is_compatible(clusters[other]):
            clusters[own].admit(clusters[other])
            clusters[groups.join(own, other)] = clusters[own]
    cluster = groups.groups()
    return is_close & (cluster[verdict.a] == cluster[verdict.c])


def _noun_phrases(facts: Facts) -> Bools:
    grammar = facts.grammar
    return (grammar.relation == Relation.IDENTITY) & (grammar.kind != Kind.DEMONSTRATIVE)


def _is_no_phrase(facts: Facts, a: Ints, c: Ints) -> Bools:
    is_member = facts.table.mentions.coordination[a] == c
    return ~_noun_phrases(facts)[c] | (c > a) | is_member


CARDIE_WAGSTAFF = Resolver(
    CARDIE_WAGSTAFF_WEIGHTS, {"no_referent": _is_no_phrase}, weigh_distance, _noun_phrases
)
