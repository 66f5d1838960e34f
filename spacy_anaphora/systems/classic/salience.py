"""Salience: RAP (Lappin and Leass 1994), and Kennedy and Boguraev (1996), who need no parser.

Salience belongs to a class of coreferent mentions. A class earns each factor at most once in a
sentence, and what it has earned halves with every new sentence. A pronoun joins the most salient
class that the filters allow, and brings its own factors to it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from ...document.annotation import Bools, Floats
from ...document.arrays import among
from ...lang.base import Role
from . import filters
from .facts import PREPOSITIONAL, Facts
from .resolver import Resolver, Verdict, central_pronouns

RAP_WEIGHTS = {
    "recency": 100,
    "subject": 80,
    "head_noun": 80,
    "existential": 70,
    "direct_object": 50,
    "non_adverbial": 50,
    "indirect_or_oblique": 40,
    "same_role": 35,
    "cataphora": -175,
}
KENNEDY_BOGURAEV_WEIGHTS = {
    "recency": 100,
    "subject": 80,
    "head_noun": 80,
    "existential": 70,
    "possessive": 65,
    "direct_object": 50,
    "same_paragraph": 50,
    "non_adjunct": 50,
    "indirect_object": 40,
    "prepositional_object": 30,
    "same_context": 1,
    "repeated_roles": 35,
    "cataphora": -175,
}

_EARNED: dict[str, Callable[[Facts], Bools]] = {
    "recency": lambda facts: np.ones(len(facts.table), dtype=bool),
    "subject": lambda facts: facts.table.is_subject,
    "head_noun": lambda facts: ~facts.is_embedded,
    "existential": lambda facts: facts.is_existential,
    "possessive": lambda facts: facts.role == Role.POSSESSOR,
    "direct_object": lambda facts: facts.role == Role.OBJECT,
    "indirect_object": lambda facts: facts.role == Role.INDIRECT_OBJECT,
    "indirect_or_oblique": lambda facts: among(
        facts.role, Role.INDIRECT_OBJECT, Role.OBLIQUE, Role.AGENT
    ),
    "prepositional_object": lambda facts: among(facts.role, *PREPOSITIONAL),
    "non_adverbial": lambda facts: ~facts.is_adverbial,
    "non_adjunct": lambda facts: ~facts.is_adverbial & ~facts.is_subordinate,
}
# These rule out a mention, but say nothing against the rest of its class.
_OF_MENTION_ALONE = ("no_referent", "unbound", "not_nearest_subject", "later_phrase")
# After this many halvings, what a class earned is forgotten.
_MEMORY = 8


@dataclass
class _Class:
    earned: dict[int, int]
    """From a sentence to the factors earned in it, as bits."""
    gender: int
    number: int

    def admit(self, other: "_Class", now: int) -> None:
        for sentence, bits in other.earned.items():
            self.earned[sentence] = self.earned.get(sentence, 0) | bits
        self.earned = {at: bits for at, bits in self.earned.items() if now - at < _MEMORY}
        self.gender, self.number = self.gender or other.gender, self.number or other.number

    def clashes(self, other: "_Class") -> bool:
        genders, numbers = {self.gender, other.gender}, {self.number, other.number}
        return len(genders - {0}) > 1 or len(numbers - {0}) > 1


@dataclass
class _Discourse:
    """The classes so far. A mention gets one when it is first needed."""

    sentence: list[int]
    bits: list[int]
    gender: list[int]
    number: list[int]
    classes: dict[int, _Class] = field(default_factory=dict)

    def __getitem__(self, row: int) -> _Class:
        if row not in self.classes:
            earned = {self.sentence[row]: self.bits[row]}
            self.classes[row] = _Class(earned, self.gender[row], self.number[row])
        return self.classes[row]


def weigh_salience(facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
    names = [name for name in weights if name in _EARNED]
    bits = sum(_EARNED[name](facts).astype(np.int64) << n for n, name in enumerate(names))
    worth_of = np.array([weights[name] for name in names], dtype=float)
    has_bit = np.arange(1 << len(names))[:, None] >> np.arange(len(names)) & 1
    worth = (has_bit @ worth_of).tolist()

    preferred = verdict.total.tolist()
    verdict.points |= _temporary_points(facts, verdict, weights)
    columns = facts.table.sentence, bits, facts.grammar.gender, facts.grammar.number
    discourse = _Discourse(*(np.asarray(column).tolist() for column in columns))
    a, c, bonus = verdict.a.tolist(), verdict.c.tolist(), verdict.total.tolist()
    is_admitted = verdict.is_admitted.tolist()
    shared = [veto for name, veto in verdict.vetoes.items() if name not in _OF_MENTION_ALONE]
    taints = np.any(shared, axis=0).tolist()
    role, doc = facts.role.tolist(), facts.table.doc.tolist()
    repeat_bonus = weights.get("repeated_roles", 0)
    role_pairs: set[tuple[int, int, int]] = set()
    is_barred, is_offered, repeats = (np.zeros(len(a), dtype=bool) for _ in range(3))
    ledger: list[tuple[int, int, int]] = []

    for anaphor, group in groupby(range(len(a)), key=a.__getitem__):
        pairs, own, now = list(group), discourse[anaphor], discourse.sentence[anaphor]
        barred = {id(discourse[c[pair]]) for pair in pairs if taints[pair]}
        # A class offers its latest mention, unless a preference favours another.
        pairs.sort(key=lambda pair: (-preferred[pair], abs(anaphor - c[pair]), c[pair] > anaphor))
        offers = []
        seen = set()
        for pair in filter(is_admitted.__getitem__, pairs):
            other = discourse[c[pair]]
            if id(other) in barred or other.clashes(own):
                is_barred[pair] = True
            elif id(other) not in seen:
                seen.add(id(other))
                is_offered[pair] = True
                repeats[pair] = (doc[anaphor], role[anaphor], role[c[pair]]) in role_pairs
                total = bonus[pair] + repeat_bonus * bool(repeats[pair])
                for sentence, earned in other.earned.items():
                    total += worth[earned] * 0.5 ** (now - sentence)
                    ledger.append((pair, now - sentence, earned))
                offers.append((total, -abs(anaphor - c[pair]), c[pair] < anaphor, c[pair]))
        if offers:
            antecedent = max(offers)[-1]
            discourse[antecedent].admit(own, now)
            discourse.classes[anaphor] = discourse[antecedent]
            role_pairs.add((doc[anaphor], role[anaphor], role[antecedent]))

    verdict.vetoes["class_ruled_out"] = is_barred
    verdict.vetoes["not_latest_of_class"] = verdict.is_admitted & ~is_offered
    entry, age, earned_bits = np.array(ledger, dtype=np.int64).reshape(-1, 3).T
    salience = {
        name: weights[name] * np.bincount(entry, (earned_bits >> n & 1) * 0.5**age, len(a))
        for n, name in enumerate(names)
    }
    verdict.points = salience | verdict.points | {"repeated_roles": repeat_bonus * repeats * 1.0}


def _temporary_points(
    facts: Facts, verdict: Verdict, weights: Mapping[str, float]
) -> dict[str, Floats]:
    """What a candidate gains or loses for this pronoun alone."""
    a, c, clause = verdict.a, verdict.c, facts.grammar.clause
    # In the pronoun's own subordinate clause, a candidate gets back what being there cost it.
    is_local = (clause[a] == clause[c]) & facts.is_subordinate[c] & ~facts.is_adverbial[c]
    values = {
        "same_role": facts.role[a] == facts.role[c],
        "same_paragraph": facts.paragraph[a] == facts.paragraph[c],
        "same_context": is_local * weights.get("non_adjunct", 0),
        "cataphora": c > a,
    }
    return {name: weights[name] * 1.0 * value for name, value in values.items() if name in weights}


RAP = Resolver(RAP_WEIGHTS, filters.AGREEMENT | filters.BINDING, weigh_salience, central_pronouns)
KENNEDY_BOGURAEV = Resolver(
    weights=KENNEDY_BOGURAEV_WEIGHTS,
    filters=filters.AGREEMENT
    | {
        "coargument": filters.coargument,
        "adjunct": filters.adjunct,
        "later_phrase": filters.later_phrase,
        "container": filters.container,
        "not_nearest_subject": filters.not_nearest_subject,
    },
    weigh=weigh_salience,
    asks=central_pronouns,
)
