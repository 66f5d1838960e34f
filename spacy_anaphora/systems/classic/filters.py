"""The filters of the classic resolvers. Each says which (anaphor, candidate) pairs it rules out.

The binding conditions are those of Lappin and Leass (1994), restated for dependency trees.
"""

from collections.abc import Callable

import numpy as np

from ...document.annotation import Bools, Ints, Kind, Relation
from ...document.arrays import among, last_where
from ...lang.base import Gender, Number, Role
from ...mentions.columns import differ
from .facts import OBJECTS, Facts

Test = Callable[[Facts, Ints, Ints], Bools]

_RANK = np.zeros(max(Role) + 1, dtype=np.int64)
_RANK[[Role.SUBJECT, Role.AGENT, Role.OBJECT, Role.INDIRECT_OBJECT, Role.OBLIQUE]] = 4, 3, 2, 1, 1


def no_referent(facts: Facts, a: Ints, c: Ints) -> Bools:
    """A later pronoun is itself still to be resolved. A relative may modify anything."""
    is_relative = facts.grammar.kind[a] == Kind.RELATIVE
    return (~facts.is_referent[c] & ~is_relative) | (facts.table.is_pronoun[c] & (c > a))


def unmarked_pronoun(facts: Facts, a: Ints, c: Ints) -> Bools:
    """A pronoun that shows no number agrees with anything, and would pass on any antecedent."""
    return (facts.is_central & (facts.grammar.number == Number.UNKNOWN))[c]


def pronoun(facts: Facts, a: Ints, c: Ints) -> Bools:
    return facts.is_central[c]


def person(facts: Facts, a: Ints, c: Ints) -> Bools:
    return differ(facts.grammar.person, a, c) & (facts.grammar.kind[a] != Kind.RELATIVE)


def number(facts: Facts, a: Ints, c: Ints) -> Bools:
    """Sense anaphors are exempt: "two bridges … the iron one"."""
    return differ(facts.grammar.number, a, c) & (facts.grammar.relation[a] != Relation.SENSE)


def number_unless_collective(facts: Facts, a: Ints, c: Ints) -> Bools:
    """As in "The team said they won"."""
    is_group = facts.cues.collectives(facts.grammar.lemma)[c]
    return number(facts, a, c) & ~(is_group & (facts.grammar.number[a] == Number.PLURAL))


def gender(facts: Facts, a: Ints, c: Ints) -> Bools:
    return differ(facts.grammar.gender, a, c)


def animacy(facts: Facts, a: Ints, c: Ints) -> Bools:
    """Where gender is natural, a table is not "he" and a doctor is not "it"."""
    own = facts.grammar.gender[a] * facts.cues.natural_gender
    wants_person = among(own, Gender.MASCULINE, Gender.FEMININE)
    return (wants_person & ~facts.may_be_person[c]) | ((own == Gender.NEUTER) & facts.is_person[c])


def coargument(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "Ann blamed her" and "Ann tried to blame her", her is not Ann."""
    governor = facts.grammar.governor
    are_arguments = facts.is_argument[a] & facts.is_argument[c] & _share_governor(facts, a, c)
    # In "Ann told Bo to blame her", it is Bo who does the blaming.
    has_object = facts.tokens_at(governor[among(facts.role, *OBJECTS)])
    is_understood = among(facts.role[a], *OBJECTS) & _is_subject_of(facts, a, c)
    return _is_free(facts, a) & (are_arguments | (is_understood & ~has_object[governor[c]]))


def adjunct(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "Ann spoke for her", her is not Ann."""
    return _is_free(facts, a) & _is_adjunct(facts, a, c)


def commanded(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "She knows that Ann left", she is not Ann; in "When Ann left, she smiled" she may be."""
    is_later_phrase = (c > a) & ~facts.table.is_pronoun[c]
    return facts.is_argument[a] & is_later_phrase & _is_below_governor(facts, a, c)


def later_phrase(facts: Facts, a: Ints, c: Ints) -> Bools:
    """`commanded` without a tree: only an embedded or subordinate pronoun may point forward."""
    is_low = facts.is_embedded | facts.is_adverbial | facts.is_subordinate
    return (c > a) & ~is_low[a]


def possessor(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "Ann's letter to her", her is not Ann."""
    return _is_free(facts, a) & _is_owned_with(facts, a, c)


def possessed(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "her letter to Ann", her is not Ann."""
    is_owner = facts.role[a] == Role.POSSESSOR
    return is_owner & ~facts.table.is_pronoun[c] & _is_below_governor(facts, a, c)


def container(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "a picture of it", it is not the picture; but "a man who knows his mind" is fine."""
    table, clause = facts.table, facts.grammar.clause
    mentions = table.mentions
    is_inside = (mentions.start[c] <= mentions.start[a]) & (mentions.end[a] <= mentions.end[c])
    is_above = facts.grammar.governor[a] == table.root[c]
    is_above &= among(facts.role[a], Role.POSSESSOR, Role.NOUN_COMPLEMENT)
    # "Ann herself"
    return _is_free(facts, a) & (is_above | (is_inside & (clause[a] == clause[c])))


def unbound(facts: Facts, a: Ints, c: Ints) -> Bools:
    """A reflexive needs an antecedent close above it."""
    grammar, role = facts.grammar, facts.role
    outranks = _share_governor(facts, a, c) & (_RANK[role[c]] > _RANK[role[a]])
    # "Ann gave Bo a picture of himself", unless the picture has an owner.
    is_owned = facts.tokens_at(grammar.governor[role == Role.POSSESSOR])[grammar.governor[a]]
    in_phrase = (role[a] == Role.NOUN_COMPLEMENT) & (grammar.clause[a] == grammar.clause[c])
    in_phrase &= facts.is_argument[c] & (c < a)
    is_emphatic = (role[a] == Role.APPOSITION) & (grammar.governor[a] == facts.table.root[c])
    is_bound = np.where(
        is_owned & (role[a] == Role.NOUN_COMPLEMENT),
        _is_owned_with(facts, a, c),
        outranks | in_phrase | is_emphatic | _is_subject_of(facts, a, c),
    )
    is_own_phrase = (grammar.governor[a] == facts.table.root[c]) & in_phrase
    return (grammar.kind[a] == Kind.REFLEXIVE) & (~is_bound | is_own_phrase)


def not_nearest_subject(facts: Facts, a: Ints, c: Ints) -> Bools:
    """`unbound` without a tree. An oblique reflexive may also take an object after that subject."""
    table, role = facts.table, facts.role
    is_whole = (table.mentions.coordination < 0) & (facts.grammar.kind != Kind.REFLEXIVE)
    subject = last_where(table.is_subject & is_whole & facts.is_referent)[a]
    nearest_object = last_where((role == Role.OBJECT) & is_whole)[a]
    takes_object = among(role[a], Role.INDIRECT_OBJECT, Role.OBLIQUE) & (nearest_object > subject)
    is_bound = (c == subject) | (takes_object & (c == nearest_object))
    is_bound &= table.sentence[a] == table.sentence[c]
    return (facts.grammar.kind[a] == Kind.REFLEXIVE) & ~is_bound


AGREEMENT: dict[str, Test] = {
    "no_referent": no_referent,
    "person": person,
    "number": number,
    "gender": gender,
    "animacy": animacy,
}
BINDING: dict[str, Test] = {
    "coargument": coargument,
    "adjunct": adjunct,
    "commanded": commanded,
    "possessor": possessor,
    "possessed": possessed,
    "container": container,
    "unbound": unbound,
}


def _is_free(facts: Facts, a: Ints) -> Bools:
    return ~among(facts.grammar.kind[a], Kind.REFLEXIVE, Kind.RELATIVE)


def _share_governor(facts: Facts, a: Ints, c: Ints) -> Bools:
    governor = facts.grammar.governor
    return (governor[a] == governor[c]) & (governor[a] >= 0)


def _is_subject_of(facts: Facts, a: Ints, c: Ints) -> Bools:
    subject = facts.grammar.subject[a]
    return (subject == facts.table.root[c]) | (subject == facts.table.head[c])


def _is_adjunct(facts: Facts, a: Ints, c: Ints) -> Bools:
    return (facts.role[a] == Role.OBLIQUE) & facts.is_argument[c] & _share_governor(facts, a, c)


def _is_owned_with(facts: Facts, a: Ints, c: Ints) -> Bools:
    roles = (facts.role[a] == Role.NOUN_COMPLEMENT) & (facts.role[c] == Role.POSSESSOR)
    return roles & _share_governor(facts, a, c)


def _is_below_governor(facts: Facts, a: Ints, c: Ints) -> Bools:
    first, stop = facts.tokens.subtree
    top, word = facts.grammar.governor[a], facts.table.head[c]
    return (top >= 0) & (first[top] <= word) & (word < stop[top])
