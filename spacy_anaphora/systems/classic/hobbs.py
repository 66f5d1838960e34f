"""Hobbs (1978): visit the noun phrases in a fixed order, and take the first that agrees.

The search is restated for dependency trees. A domain is a noun phrase or a clause, and a sweep
visits a domain's noun phrases level by level: the subject first, then from left to right.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from spacy.symbols import VERB

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import climb
from . import filters
from .facts import Facts
from .resolver import Resolver, Verdict

# Higher than this above a pronoun, domains count as unconnected. That bounds the work for a pair.
_HIGHEST = 32


@dataclass(frozen=True)
class Search:
    cataphora: bool = False
    """Whether to visit the noun phrases to the right of the path, in each clause above."""

    def __call__(self, facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
        table, grammar, a, c = facts.table, facts.grammar, verdict.a, verdict.c
        is_clause = facts.tokens_at(grammar.clause) | (facts.tokens.pos == VERB)
        nearest, parent, level = _domains(facts, is_clause | facts.tokens_at(table.root))
        # By its governor, a conjunct hangs where the first conjunct does, and a clitic on its verb.
        home = np.where(grammar.governor >= 0, nearest[grammar.governor], table.root)
        own_level = level[home] + (grammar.governor >= 0) + (table.mentions.coordination >= 0)

        is_near = table.sentence[a] == table.sentence[c]
        shared, branch = np.full(len(a), -1), np.full(len(a), -1)
        shared[is_near], branch[is_near] = _meet(
            parent, level, home[a[is_near]], table.root[c[is_near]]
        )
        is_met = shared >= 0
        steps = np.where(is_met, level[home[a]] - level[shared], _HIGHEST)
        is_domain = is_met & (shared == table.root[c]) & (grammar.governor[c] != shared)
        depth = np.where(is_domain, 0, own_level[c] - level[shared] * is_met)

        is_ahead = c > a
        is_seen_ahead = self.cataphora & is_met & (steps > 0) & (depth == 1) & is_clause[shared]
        # "a friend of [his] sister" is not he; "a man who lost [his] way" is.
        is_complement = is_domain & ((branch < 0) | ~is_clause[branch])
        is_skipped = np.where(is_ahead, ~is_seen_ahead, (steps == 0) & (depth < 2) | is_complement)
        verdict.vetoes["not_visited"] = is_skipped

        back = table.sentence[a] - table.sentence[c]
        order = np.lexsort((c, ~table.is_subject[c], depth, is_ahead, steps, back, a))
        visit = np.empty(len(a), dtype=np.int64)
        visit[order] = np.arange(len(a))
        passed = verdict.rank(-visit, ~verdict.vetoes["not_visited"])
        verdict.points["visited_before"] = weights["visited_before"] * passed


def _domains(facts: Facts, is_domain: Bools) -> tuple[Ints, Ints, Ints]:
    """For each token: the domain at or above it, the one strictly above, and its level."""
    tokens = facts.tokens
    nearest = climb(np.where(is_domain, tokens.row, tokens.head))
    return nearest, nearest[tokens.head], tokens.count_above(is_domain)


def _meet(parent: Ints, level: Ints, own: Ints, other: Ints) -> tuple[Ints, Ints]:
    """The lowest domain over both, or -1; and the one below it on the way up from `own`, or -1."""
    branch = np.full(len(own), -1)
    for _ in range(_HIGHEST):
        is_apart = own != other
        rises = is_apart & (level[own] >= level[other]) & (level[own] > 0)
        follows = is_apart & (level[other] > level[own])
        if not (rises | follows).any():
            break
        branch = np.where(rises, own, branch)
        own, other = np.where(rises, parent[own], own), np.where(follows, parent[other], other)
    return np.where(own == other, own, -1), branch


def _free_pronouns(facts: Facts) -> Bools:
    """The search skips exactly the places where a reflexive has its antecedent."""
    return facts.is_central & (facts.grammar.kind != Kind.REFLEXIVE)


HOBBS = Resolver(
    weights={"visited_before": -1},
    filters=filters.AGREEMENT
    | {
        "unmarked_pronoun": filters.unmarked_pronoun,
        "coargument": filters.coargument,
        "container": filters.container,
    },
    weigh=Search(),
    asks=_free_pronouns,
)
