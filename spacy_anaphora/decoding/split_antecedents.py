"""Split antecedents: in "Ann met Bo. They left", "They" is two entities that no phrase joins."""

from dataclasses import dataclass

import numpy as np

from ..document.annotation import Bools, Candidates, Floats, Ints, Kind, Relation, Resolution
from ..document.arrays import among
from ..lang.base import Gender, Number, Role
from ..mentions.table import MentionTable

_PARTNERS = (Role.OBJECT, Role.INDIRECT_OBJECT, Role.OBLIQUE, Role.AGENT)
_CONFIDENCE = 0.7


@dataclass(frozen=True)
class Splits:
    """`members` has two columns, in text order."""

    anaphor: Ints
    members: Ints
    probability: Floats


def find_splits(table: MentionTable, pairs: Candidates) -> Splits:
    """A plural pronoun takes the two people of one verb, if the ranker finds it nothing plural.

    They are the last such pair before it, in its sentence or the one before. The probability is
    what the ranker gives to individuals and to "no antecedent".
    """
    assert pairs.probability is not None
    grammar = table.grammar
    is_personal = among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE) & (grammar.person == 3)
    is_one = (grammar.number == Number.SINGULAR) & (grammar.person == 3) & ~grammar.is_thing
    is_one &= grammar.is_person | (table.is_name & (grammar.entity_class == 0))
    is_one &= (table.mentions.coordination < 0) & (is_personal | ~table.is_pronoun)
    subject_of = np.full(len(table.tokens) + 1, -1)
    subjects = np.flatnonzero(is_one & table.is_subject)
    subject_of[grammar.governor[subjects]] = subjects
    subject = subject_of[grammar.governor]
    partners = np.flatnonzero(is_one & among(grammar.role, *_PARTNERS) & (subject >= 0))
    groups = np.sort(np.stack([subject[partners], partners], axis=1), axis=1)

    other = np.bincount(pairs.anaphor, pairs.probability * ~is_one[pairs.candidate], len(table))
    asks = table.mentions.is_anaphor & is_personal & (grammar.number == Number.PLURAL)
    anaphor = np.flatnonzero(asks & (other < 1 - _CONFIDENCE) & (len(groups) > 0))
    members = groups[np.searchsorted(partners, anaphor) - 1]
    fits = (members[:, 1] < anaphor) & (table.doc[members[:, 0]] == table.doc[anaphor])
    fits &= table.sentence[anaphor] - table.sentence[members[:, 1]] <= 1
    has_man = (grammar.gender[members] == Gender.MASCULINE).any(axis=1)
    fits &= ~(has_man & (grammar.gender[anaphor] == Gender.FEMININE))
    return Splits(anaphor[fits], members[fits], 1 - other[anaphor[fits]])


def add_splits(resolution: Resolution, splits: Splits, is_taken: Bools) -> Resolution:
    """Not where both members have turned out to be one entity."""
    first, second = resolution.cluster[splits.members].T
    kept = is_taken & (first != second)
    anaphor = np.append(resolution.anaphor, np.repeat(splits.anaphor[kept], 2))
    order = np.argsort(anaphor, kind="stable")
    return Resolution(
        resolution.cluster,
        anaphor[order],
        np.append(resolution.antecedent, splits.members[kept])[order],
        np.append(resolution.relation, np.full(2 * kept.sum(), Relation.SPLIT))[order],
        np.append(resolution.probability, np.repeat(splits.probability[kept], 2))[order],
    )
