"""Filters drop the candidates that grammar rules out. What is merely unlikely is left in."""

from collections.abc import Callable
from dataclasses import dataclass

from ..document.annotation import Bools, Candidates, Kind, Relation
from ..document.arrays import among
from ..lang.base import Gender, Number, Role
from .table import MentionTable

PairFilter = Callable[[MentionTable, Candidates], Bools]


@dataclass(frozen=True)
class GrammarFilter:
    agreement: bool = True
    binding: bool = True

    def __call__(self, table: MentionTable, pairs: Candidates) -> Bools:
        """Which pairs to keep."""
        dropped = pairs.anaphor == pairs.candidate
        if self.agreement:
            dropped |= _disagree(table, pairs)
        if self.binding:
            dropped |= _break_binding(table, pairs)
        return ~dropped


def _disagree(table: MentionTable, pairs: Candidates) -> Bools:
    """Only pronouns with a gender are this sure: "he" is never "she", "it" or "Ann and Bo"."""
    grammar, anaphor, candidate = table.grammar, pairs.anaphor, pairs.candidate
    is_marked = table.is_pronoun & (grammar.gender > 0) & (grammar.relation == Relation.IDENTITY)
    gender_clash = is_marked[candidate] & (grammar.gender[anaphor] != grammar.gender[candidate])
    is_one = is_marked & (grammar.gender != Gender.NEUTER) & (grammar.number == Number.SINGULAR)
    is_joint = grammar.kind == Kind.COORDINATION
    return (is_marked[anaphor] & gender_clash) | (is_one[anaphor] & is_joint[candidate])


def _break_binding(table: MentionTable, pairs: Candidates) -> Bools:
    grammar, anaphor, candidate = table.grammar, pairs.anaphor, pairs.candidate
    # "Ann and Bo" is not "Ann"; "his dog" is not "his".
    is_member = table.mentions.coordination[anaphor] == candidate
    is_owner = (grammar.role[anaphor] == Role.POSSESSOR) & (
        grammar.governor[anaphor] == table.root[candidate]
    )
    # In "Tom saw him", him is not Tom.
    is_object = (grammar.kind == Kind.PERSONAL) & among(
        grammar.role, Role.OBJECT, Role.INDIRECT_OBJECT
    )
    is_coargument = (
        (is_object & (grammar.person == 3))[anaphor]
        & table.is_subject[candidate]
        & (grammar.governor[anaphor] == grammar.governor[candidate])
    )
    # A reflexive only repeats its subject, which is the better thing to point to.
    is_echo = ~table.is_pronoun[anaphor] & (grammar.kind[candidate] == Kind.REFLEXIVE)
    return is_member | is_owner | is_coargument | is_echo
