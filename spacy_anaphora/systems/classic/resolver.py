"""What the classic resolvers share: filters rule candidates out, and factors give points."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeVar

import numpy as np

from ...document.annotation import Bools, Candidates, Floats, Ints
from ...document.arrays import count_in_run
from ...errors import AnaphoraError
from ...mentions.table import MentionTable
from .facts import Facts
from .filters import Test

# Scores, on the scale where "no antecedent" has 0. A rule is sure of its choice; the other scores
# only keep the candidates in order.
_CHOSEN, _ALSO_JOINED, _RULED_OUT = 9.0, 2.0, -30.0

Self = TypeVar("Self", bound="Resolver")


@dataclass
class Verdict:
    """Why each pair won or lost. `a` and `c` are the rows of its anaphor and its candidate."""

    a: Ints
    c: Ints
    vetoes: dict[str, Bools] = field(default_factory=dict)
    points: dict[str, Floats] = field(default_factory=dict)
    joined: Bools | None = None
    """The pairs to join, from a resolver that may join an anaphor with several candidates."""

    @property
    def is_admitted(self) -> Bools:
        return ~np.any([np.zeros(len(self.a), dtype=bool), *self.vetoes.values()], axis=0)

    @property
    def total(self) -> Floats:
        return sum(self.points.values(), np.zeros(len(self.a)))

    def rank(self, merit: Floats | Ints, counted: Bools) -> Ints:
        """How many `counted` pairs of the same anaphor are better. Of equals, the nearer is."""
        order = np.lexsort((self.c > self.a, np.abs(self.a - self.c), -merit, self.a))
        rank = np.empty(len(order), dtype=np.int64)
        rank[order] = count_in_run(self.a[order], counted[order])
        return rank

    def scores(self) -> Floats:
        is_admitted, total = self.is_admitted, self.total
        joined = is_admitted if self.joined is None else self.joined
        is_chosen = joined & (self.rank(total, joined) == 0)
        others = -1 - np.log1p(self.rank(total, is_admitted)) * 2
        cases = [is_chosen, joined & (self.joined is not None), is_admitted]
        return np.select(cases, [_CHOSEN, _ALSO_JOINED, others], _RULED_OUT)


class Preference(Protocol):
    """An option of a pronoun resolver: more filters and factors."""

    @property
    def weights(self) -> Mapping[str, float]: ...

    def __call__(self, facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
        """Add them to the verdict."""


@dataclass(frozen=True)
class Resolver:
    """Called with a table and any pairs, it scores them. Its choice has the best score above 0."""

    weights: Mapping[str, float]
    filters: Mapping[str, Test]
    weigh: Callable[[Facts, Verdict, Mapping[str, float]], None]
    """Adds the resolver's own points to a verdict that holds the vetoes and preferences."""
    asks: Callable[[Facts], Bools]
    """Which mentions it resolves."""
    preferences: tuple[Preference, ...] = ()

    def __call__(self, table: MentionTable, pairs: Candidates) -> Floats:
        scores = np.full(len(pairs.anaphor), _RULED_OUT, dtype=np.float32)
        asked, verdict = self.judge(table, pairs)
        scores[asked] = verdict.scores()
        return scores

    def judge(self, table: MentionTable, pairs: Candidates) -> tuple[Ints, Verdict]:
        """The pairs whose anaphor it resolves, and its verdict on those."""
        if not len(pairs.anaphor):
            return pairs.anaphor, Verdict(pairs.anaphor, pairs.candidate)
        facts = Facts(table)
        asked = np.flatnonzero(self.asks(facts)[pairs.anaphor])
        a, c = pairs.anaphor[asked], pairs.candidate[asked]
        verdict = Verdict(a, c, {name: test(facts, a, c) for name, test in self.filters.items()})
        if len(asked):
            for preference in self.preferences:
                preference(facts, verdict, self.weights)
            self.weigh(facts, verdict, self.weights)
        return asked, verdict

    def preferring(self: Self, preference: Preference) -> Self:
        weights = {**self.weights, **preference.weights}
        return replace(self, weights=weights, preferences=(*self.preferences, preference))

    def reweighted(self: Self, changes: Mapping[str, float]) -> Self:
        for name in changes:
            if name not in self.weights:
                raise AnaphoraError(
                    f"This resolver has no weight {name!r}. Its weights: {', '.join(self.weights)}."
                )
        return replace(self, weights={**self.weights, **changes})


def central_pronouns(facts: Facts) -> Bools:
    return facts.is_central
