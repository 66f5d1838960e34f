"""Pairs of mentions, with the comparisons that several features rest on, each made once."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import among
from ...lang.base import Role
from ...lang.semantics import Meaning
from ...mentions.columns import COMPATIBLE, INCOMPATIBLE, UNKNOWN, agreement
from .profile import Profile
from .wordnet import UNRELATED

_CHUNK = 65_536


def _compare_classes(one: int, other: int) -> int:
    general, special = sorted((one, other))
    if general == Meaning.UNKNOWN:
        return UNKNOWN
    is_above = general == (Meaning.PERSON if special < Meaning.OBJECT else Meaning.OBJECT)
    return COMPATIBLE if is_above or general == special else INCOMPATIBLE


_CLASSES = np.array([[_compare_classes(a, b) for a in Meaning] for b in Meaning], dtype=np.uint8)


class MentionPairs:
    """`earlier` and `later` are rows of `table`, one of each a pair. There is at least one."""

    def __init__(self, profile: Profile, earlier: Ints, later: Ints) -> None:
        self.profile, self.table = profile, profile.table
        self.earlier, self.later = earlier, later

    def both(self, column: Bools) -> Bools:
        return column[self.earlier] & column[self.later]

    def same(self, column: NDArray[Any]) -> Bools:
        return column[self.earlier] == column[self.later]

    def gap(self, column: Ints) -> Ints:
        return np.abs(column[self.later] - column[self.earlier])

    def agree(self, column: Ints) -> Ints:
        return agreement(column, self.earlier, self.later)

    def count(self, column: Bools) -> Ints:
        """Compatible if it holds of both, incompatible if of neither."""
        return np.where(self.same(column), column[self.later], np.uint8(UNKNOWN))

    def shared(self, of_earlier: csr_matrix, of_later: csr_matrix | None = None) -> Ints:
        """How many members two sets have in common."""
        (rows, row), (columns, column) = self._used
        product = (of_earlier if of_later is None else of_later)[rows] @ of_earlier[columns].T
        return _entries(product, row, column)

    @cached_property
    def _used(self) -> list[tuple[Ints, Ints]]:
        return [np.unique(side, return_inverse=True) for side in (self.later, self.earlier)]

    @cached_property
    def phrases(self) -> Bools:
        return self.both(~self.table.is_pronoun)

    @cached_property
    def names(self) -> Bools:
        return self.both(self.table.is_name)

    @cached_property
    def same_core(self) -> Bools:
        return self.same(self.profile.core)

    @cached_property
    def same_head(self) -> Bools:
        return self.same(self.table.grammar.lemma) | self.same(self.table.head_word)

    @cached_property
    def number(self) -> Ints:
        return self.agree(self.table.grammar.number)

    @cached_property
    def gender(self) -> Ints:
        return self.agree(self.profile.gender)

    @cached_property
    def animacy(self) -> Ints:
        return self.agree(self.profile.animacy)

    @cached_property
    def semantic_class(self) -> Ints:
        classes = self.profile.semantic_class
        return _CLASSES[classes[self.earlier], classes[self.later]]

    @cached_property
    def alias(self) -> Bools:
        """As "Lee" of "Ann Lee", "WHO" of "World Health Organization", and "3 May" of "May 3"."""
        profile, table = self.profile, self.table
        short, initials = profile.short_forms
        found = self.same(short)
        for one, other in ((self.earlier, self.later), (self.later, self.earlier)):
            word = profile.undotted[one]
            fits = (word == initials[other]) | (word == profile.undotted[other])
            fits |= (word == table.given_name[other]) & profile.is_person[other]
            found |= fits & (word != 0)
        is_date = (profile.meaning == Meaning.DATE) & (table.grammar.entity_class > 0)
        return (found & self.names) | (self.both(is_date) & self.same(table.wording))

    @cached_property
    def modifiers(self) -> tuple[Ints, Ints, Ints]:
        """How many they share, how many the earlier has, and how many the later."""
        sets = self.profile.modifiers
        sizes = np.diff(sets.indptr)
        return self.shared(sets), sizes[self.earlier], sizes[self.later]

    @cached_property
    def substring(self) -> Bools:
        whole, parts = self.profile.runs
        return self.shared(whole, parts) + self.shared(parts, whole) > 0

    @cached_property
    def names_differ(self) -> Bools:
        """Both contain proper names, and share none."""
        sets = self.profile.proper_words
        return self.both(np.diff(sets.indptr) > 0) & (self.shared(sets) == 0)

    @cached_property
    def wordnet(self) -> tuple[Ints, Ints]:
        """(distance, sense number)"""
        place, *matrices = self.profile.hierarchy
        later, earlier = place[self.later], place[self.earlier]
        distance, sense = (UNRELATED - _entries(each, later, earlier) for each in matrices)
        return distance, sense

    @cached_property
    def coarguments(self) -> Bools:
        governor = self.table.grammar.governor
        return self.same(governor) & (governor[self.later] >= 0)

    @cached_property
    def governs(self) -> Bools:
        """The later depends on the earlier."""
        return self.table.grammar.governor[self.later] == self.table.root[self.earlier]

    @cached_property
    def apposition(self) -> Bools:
        return self.governs & (self.table.grammar.role == Role.APPOSITION)[self.later]

    @cached_property
    def predication(self) -> Bools:
        """The subject hangs from the copula beside the predicate, or from the predicate itself."""
        table, grammar = self.table, self.table.grammar
        is_joined = self.coarguments | (grammar.governor[self.earlier] == table.root[self.later])
        is_predicate = grammar.role == Role.PREDICATE
        return is_joined & table.is_subject[self.earlier] & is_predicate[self.later]

    @cached_property
    def nested(self) -> Bools:
        """Mentions are in text order, so only the earlier can enclose the other."""
        mentions = self.table.mentions
        return mentions.end[self.later] <= mentions.end[self.earlier]

    @cached_property
    def same_phrase(self) -> Bools:
        return self.same(self.profile.maximal)

    @cached_property
    def breaks_binding(self) -> Bools:
        """Principle B ("Ann saw her") or C ("She knew that Ann won")."""
        table, grammar = self.table, self.table.grammar
        is_free = (grammar.kind == Kind.PERSONAL) & (grammar.role != Role.POSSESSOR)
        principle_b = self.coarguments & is_free[self.later] & ~self.same_phrase
        verb, (first, stop) = grammar.governor, table.tokens.subtree
        reach = np.where(
            table.is_subject & (verb >= 0) & (first[verb] <= table.head), stop[verb], 0
        )
        principle_c = (table.head[self.later] < reach[self.earlier]) & ~table.is_pronoun[self.later]
        return (principle_b | principle_c) & ~self.apposition & ~self.predication

    @cached_property
    def contraindexed(self) -> Bools:
        """As in "a map of the island" and "the judge fined the driver"."""
        table, role = self.table, self.table.grammar.role
        is_argument = table.is_subject | among(role, Role.OBJECT, Role.INDIRECT_OBJECT)
        by_verb = self.coarguments & self.both(is_argument & ~table.is_pronoun)
        return by_verb | (self.governs & (role == Role.NOUN_COMPLEMENT)[self.later])


def in_chunks(profile: Profile, earlier: Ints, later: Ints) -> Iterator[tuple[slice, MentionPairs]]:
    """Pairs that are sorted by `later`, some at a time. No mention's list is cut."""
    cuts = np.unique(np.searchsorted(later, later[::_CHUNK])).tolist()
    for some in map(slice, cuts, [*cuts[1:], len(later)]):
        yield some, MentionPairs(profile, earlier[some], later[some])


def _entries(matrix: csr_matrix, rows: Ints, columns: Ints) -> Ints:
    matrix.sum_duplicates()  # which lets SciPy bisect each row
    return np.asarray(matrix[rows, columns]).ravel()
