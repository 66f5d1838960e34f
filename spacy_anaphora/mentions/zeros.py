"""Dropped subjects ("zeros") among the mentions, so that they are ranked as any pronoun is.

Each becomes a row of the table: a personal pronoun whose one word is its verb. So a model that
reads a vector for each row reads the verb's. Only a model that was trained with zeros gets such a
table, and decoding/zeros.py takes them out of its answer again.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..document.annotation import Bools, Candidates, Kind, Mentions, Relation, order_key
from ..document.arrays import among, climb
from ..document.zero_storage import Zeros
from ..errors import AnaphoraError
from ..lang.base import Extents, Grammar
from .candidates import Pairs, Window, in_order
from .filters import GrammarFilter
from .table import MentionTable


class TableWithZeros(MentionTable):
    """`of_overt` and `of_zero` give the row of each mention of `overt` and of each zero."""

    def __init__(self, overt: MentionTable, zeros: Sequence[Zeros]) -> None:
        zeros = zeros or [Zeros()] * len(overt.tokens.docs)
        self.overt, self.zeros = overt, zeros
        shifted = (
            np.stack(each.ranges) + origin
            for each, origin in zip(zeros, overt.tokens.origin, strict=False)
        )
        start, end = np.concatenate(list(shifted), axis=1)
        count = len(start)
        kind, nobody = np.full(count, Kind.PERSONAL), np.full(count, -1)
        self._verbs = Mentions(start, end, start, end, kind, np.ones(count, dtype=bool), nobody)
        columns = zip(vars(overt.mentions).values(), vars(self._verbs).values(), strict=True)
        both = Mentions(*map(np.concatenate, columns))
        self._order = np.argsort(order_key(both.start, both.end), kind="stable")
        self.of_overt, self.of_zero = np.split(np.argsort(self._order), [len(overt)])
        super().__init__(overt.tokens, both.take(self._order), overt.rules)
        self.is_zero = self._order >= len(overt)

    def spread(self, of_overt: NDArray[Any], of_zeros: NDArray[Any]) -> NDArray[Any]:
        """One column, from the entries of the overt mentions and those of the zeros."""
        return np.concatenate([of_overt, of_zeros])[self._order]

    @cached_property
    def is_surely_third(self) -> Bools:
        """The zeros that cannot be their own speaker: that of "disse" can, of "falou" not."""
        if not self.is_zero.any():
            return self.is_zero
        may_speak = self.rules.may_be_first_person(self.tokens)[self.head]
        return self.is_zero & (self.grammar.person == 3) & ~may_speak

    @cached_property
    def grammar(self) -> Grammar:
        tokens, overt = self.tokens, self.overt.grammar
        verb = self.head[self.of_zero]
        own = self.rules.describe_zeros(tokens, self._verbs, Extents(verb, verb + 1, verb, verb))
        # A dropped subject hides the overt one of a clause further up.
        dropped = np.full(len(tokens), -1)
        dropped[own.clause] = verb
        nearest = climb(np.where(dropped >= 0, tokens.row, tokens.head))[overt.clause]
        is_hidden = (dropped[nearest] >= 0) & (
            (overt.subject < 0) | (tokens.depth[nearest] + 1 >= tokens.depth[overt.subject])
        )
        overt = replace(overt, subject=np.where(is_hidden, dropped[nearest], overt.subject))
        return Grammar(*map(self.spread, vars(overt).values(), vars(own).values()))


def add_zeros(
    overt: MentionTable, pairs: Candidates, zeros: Sequence[Zeros]
) -> tuple[TableWithZeros, Candidates]:
    """The overt pairs stay as they are. Those with a zero come from the default window."""
    table = TableWithZeros(overt, zeros)
    given = table.of_overt[pairs.anaphor], table.of_overt[pairs.candidate]
    return table, in_order(table, [given, _pairs_with_zeros(table)])


def overt_table(table: MentionTable) -> MentionTable:
    return table.overt if isinstance(table, TableWithZeros) else table


def restore_ranking(
    overt: MentionTable, pairs: Candidates, zeros: Sequence[Zeros]
) -> tuple[MentionTable, Candidates]:
    """The table and pairs that the ranker scored, from what it stored in the Docs."""
    if all(each.ranked is None for each in zeros):
        return overt, pairs
    table, listed = add_zeros(overt, pairs, zeros)
    per_doc = zip(zeros, overt.split_pairs(pairs), strict=True)
    stored: Any = [own.probability if each.ranked is None else each.ranked for each, own in per_doc]
    if sum(map(len, stored)) != len(listed.anaphor):
        raise AnaphoraError(
            "The dropped subjects of this Doc were ranked with another parse or other hints. "
            "Run the pipeline on it again."
        )
    return table, replace(listed, probability=np.concatenate(stored))


def _pairs_with_zeros(table: TableWithZeros) -> Pairs:
    grammar, is_zero = table.grammar, table.is_zero
    is_pronoun = table.mentions.is_anaphor & table.is_pronoun
    is_pronoun &= (grammar.relation == Relation.IDENTITY) & (grammar.kind != Kind.RELATIVE)
    listed = Window().pairs_of(table, is_pronoun)
    # Two that may come later: the subject of "se sentou", and the speaker of "Vou, disse a Ana".
    of_verb = np.full(len(table.tokens) + 1, -1)
    of_verb[table.head[table.of_zero]] = table.of_zero
    further = np.where(is_zero, table.quotes.speaker, of_verb[grammar.subject])
    asks = np.flatnonzero(is_pronoun & (further >= 0))
    a, c = np.append(listed.anaphor, asks), np.append(listed.candidate, further[asks])
    # A reflexive only repeats its subject; and a verb that was tagged as a noun is no mention.
    is_phrase = among(grammar.kind, Kind.NAME, Kind.NOMINAL)
    is_echo = (grammar.kind == Kind.REFLEXIVE) | (is_phrase & (of_verb[table.head] >= 0))
    kept = (is_zero[a] | is_zero[c]) & ~is_echo[c]
    a, c = a[kept], c[kept]
    kept = GrammarFilter()(table, Candidates(a, c))
    # In "viu-o", the subject is not the object either.
    kept &= ~(is_zero[a] & (grammar.governor[a] == grammar.governor[c]) & (grammar.person[a] == 3))
    is_third, is_first, quote = table.is_surely_third, grammar.person == 1, table.quotes.quote
    kept &= ~(((is_third[a] & is_first[c]) | (is_first[a] & is_third[c])) & (quote[a] == quote[c]))
    return a[kept], c[kept]
