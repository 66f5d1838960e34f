"""The 29 features of ARM 2.0 (Marques 2013). Comments number them as in docs/systems/arm2.md."""

import numpy as np

from ...document.annotation import Candidates, Ints, Kind
from ...document.arrays import among, count_in_run
from ...lang.base import Determiner, Gender, Number, Role
from ...mentions.columns import Column, agreement
from ...mentions.table import MentionTable
from .anaphors import get_arm2_rules
from .candidates import places

_WORD_CLASSES = {Kind.ARTICLE: 1, Kind.NUMERAL: 2}
_PRONOUN_CLASSES = {
    Kind.PERSONAL: 1,
    Kind.REFLEXIVE: 1,
    Kind.POSSESSIVE: 2,
    Kind.DEMONSTRATIVE: 3,
    Kind.INDEFINITE: 4,
    Kind.RELATIVE: 5,
}
_VERB_ROLES = (
    *(Role.SUBJECT, Role.PASSIVE_SUBJECT, Role.OBJECT, Role.INDIRECT_OBJECT),
    *(Role.OBLIQUE, Role.AGENT, Role.PREDICATE, Role.ADVERBIAL),
)


def nominal_features(table: MentionTable, pairs: Candidates) -> dict[str, Column]:
    grammar, a, c = table.grammar, pairs.anaphor, pairs.candidate
    rules, kind = get_arm2_rules(table.rules.code), grammar.kind
    entity_type = table.tokens.entity_type[table.head]
    is_argument = among(grammar.role, *_VERB_ROLES) | (kind == Kind.REFLEXIVE)
    verb = np.where(is_argument, grammar.governor, -1)
    is_object, is_indirect = grammar.role == Role.OBJECT, grammar.role == Role.INDIRECT_OBJECT
    is_noun_phrase = among(kind, Kind.NAME, Kind.NOMINAL, Kind.COORDINATION)
    return {
        "same_sentence": (table.sentence[a] == table.sentence[c], 2),  # 2
        "genders_agree": (agreement(grammar.gender, a, c), 3),
        "numbers_agree": (agreement(grammar.number, a, c), 3),
        "same_verb": ((verb[a] == verb[c]) & (verb[a] >= 0), 2),
        "anaphor_gender": (grammar.gender[a], len(Gender)),  # 6
        "anaphor_number": (grammar.number[a], len(Number)),
        "anaphor_kind": _classes(kind[a], _WORD_CLASSES),
        "anaphor_pronoun_kind": _classes(kind[a], _PRONOUN_CLASSES),
        "anaphor_clitic": (rules.is_clitic(grammar)[a], 2),
        "anaphor_object": (is_object[a], 2),
        "anaphor_indirect_object": (is_indirect[a], 2),
        "anaphor_subject": (table.is_subject[a], 2),
        "gender": (grammar.gender[c], len(Gender)),  # 14
        "number": (grammar.number[c], len(Number)),
        "location": (rules.location(entity_type)[c], 2),
        "organization": (rules.organization(entity_type)[c], 2),
        "composed": (kind[c] == Kind.COORDINATION, 2),
        "demonstrative": (among(grammar.determiner, Determiner.NEAR, Determiner.FAR)[c], 2),
        "human": (grammar.is_person[c], 2),
        "proper_noun": (table.is_name[c], 2),
        "indefinite": (among(grammar.determiner, Determiner.INDEFINITE, Determiner.PARTIAL)[c], 2),
        "named_entity": (entity_type[c] != 0, 2),
        "object": (is_object[c], 2),  # 24
        "indirect_object": (is_indirect[c], 2),
        "subject": (table.is_subject[c], 2),
        "phrase": (np.where(grammar.preposition >= 0, 2, is_noun_phrase)[c], 3),
    }


def numeric_features(table: MentionTable, pairs: Candidates) -> dict[str, Ints]:
    a, c = pairs.anaphor, pairs.candidate
    place = places(table)
    nearest_first = np.lexsort((np.abs(place[a] - place[c]), a))
    order = np.empty(len(a), dtype=np.int64)
    order[nearest_first] = count_in_run(a[nearest_first], np.ones(len(a), dtype=bool)) + 1
    return {
        "sentences": table.sentence[a] - table.sentence[c],  # 1
        "order": order,  # 28
        "candidates": np.bincount(a)[a],
    }


def _classes(kind: Ints, classes: dict[Kind, int]) -> Column:
    numbers = np.array([classes.get(each, 0) for each in Kind])
    return numbers[kind], max(classes.values()) + 1
