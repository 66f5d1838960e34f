"""The 12 features of Soon et al. (2001) and the 53 of Ng and Cardie (2002), under their names.

A feature is (values, labels): a whole number from 0 to 255 for each pair, and the names of those
numbers if it is nominal. A numeric feature has no labels. _1 is the earlier mention, _2 the later.
"""

from collections.abc import Callable, Mapping

import numpy as np

from ...document.annotation import Bools
from ...lang.base import Gender
from ...mentions.columns import COMPATIBLE, INCOMPATIBLE, UNKNOWN, NamedColumn
from .mention_pairs import MentionPairs
from .wordnet import UNRELATED

FeatureSet = Callable[[MentionPairs], Mapping[str, NamedColumn]]

_NO_YES = "N", "Y"
COMPATIBILITY = "I", "C"
_OR_UNKNOWN = "I", "C", "NA"
# Greater distances say nothing more, and would keep equal pairs from being counted as one.
_FARTHEST = 30


def soon_features(pairs: MentionPairs) -> dict[str, NamedColumn]:
    profile, table, i, j = pairs.profile, pairs.table, pairs.earlier, pairs.later
    by_head = (pairs.semantic_class == UNKNOWN) & pairs.same_head
    # If two things agreed in gender, no feature here would set "Ann ... she" apart from them.
    things = pairs.both(profile.gender == Gender.NEUTER)
    unsure = (*_NO_YES, "unknown")
    return {
        "DIST": (np.minimum(pairs.gap(table.sentence), _FARTHEST), ()),
        "I_PRONOUN": (table.is_pronoun[i], _NO_YES),
        "J_PRONOUN": (table.is_pronoun[j], _NO_YES),
        "STR_MATCH": (pairs.same_core, _NO_YES),
        "DEF_NP": (profile.is_definite[j], _NO_YES),
        "DEM_NP": (profile.is_demonstrative[j], _NO_YES),
        "NUMBER": (pairs.number == COMPATIBLE, _NO_YES),
        "SEMCLASS": (np.where(by_head, COMPATIBLE, pairs.semantic_class), unsure),
        "GENDER": (np.where(things, UNKNOWN, pairs.gender), unsure),
        "PROPER_NAME": (pairs.names, _NO_YES),
        "ALIAS": (pairs.alias, _NO_YES),
        "APPOSITIVE": (pairs.apposition, _NO_YES),
    }


def linguistic_features(pairs: MentionPairs) -> dict[str, NamedColumn]:
    """Ng and Cardie's, less the two that run a resolver (rule_features.py)."""
    groups = _inherited, _lexical, _grammatical, _constraints, _semantic
    return {name: feature for group in groups for name, feature in group(pairs).items()}


def _each_side(name: str, pairs: MentionPairs, column: Bools) -> dict[str, NamedColumn]:
    return {
        f"{name}_1": (column[pairs.earlier], _NO_YES),
        f"{name}_2": (column[pairs.later], _NO_YES),
    }


def _inherited(pairs: MentionPairs) -> dict[str, NamedColumn]:
    profile, table = pairs.profile, pairs.table
    return {
        "SOON_STR": (pairs.same_core, COMPATIBILITY),
        **_each_side("PRONOUN", pairs, table.is_pronoun),
        **_each_side("DEFINITE", pairs, profile.is_definite),
        "DEMONSTRATIVE_2": (profile.is_demonstrative[pairs.later], _NO_YES),
        "NUMBER": (pairs.number, _OR_UNKNOWN),
        "GENDER": (pairs.gender, _OR_UNKNOWN),
        "BOTH_PROPER_NOUNS": (pairs.count(table.is_name), _OR_UNKNOWN),
        "APPOSITIVE": (pairs.apposition, COMPATIBILITY),
        "WNCLASS": (pairs.semantic_class, _OR_UNKNOWN),
        "ALIAS": (pairs.alias, COMPATIBILITY),
        "SENTNUM": (np.minimum(pairs.gap(table.sentence), _FARTHEST), ()),
        "PARANUM": (np.minimum(pairs.gap(profile.paragraph), _FARTHEST), ()),
    }


def _lexical(pairs: MentionPairs) -> dict[str, NamedColumn]:
    profile = pairs.profile
    shared, of_earlier, of_later = pairs.modifiers
    includes = (shared == np.minimum(of_earlier, of_later)) & (of_earlier + of_later > 0)
    return {
        "PRO_STR": (pairs.both(pairs.table.is_pronoun) & pairs.same_core, COMPATIBILITY),
        "PN_STR": (pairs.names & pairs.same(profile.name), COMPATIBILITY),
        "WORDS_STR": (pairs.phrases & pairs.same(profile.text), COMPATIBILITY),
        "SOON_STR_NONPRO": (pairs.phrases & pairs.same_core, COMPATIBILITY),
        "WORD_OVERLAP": (pairs.shared(profile.words) > 0, COMPATIBILITY),
        "MODIFIER": (includes, COMPATIBILITY),
        "PN_SUBSTR": (pairs.names & pairs.substring, COMPATIBILITY),
        "WORDS_SUBSTR": (pairs.substring, COMPATIBILITY),
    }


def _grammatical(pairs: MentionPairs) -> dict[str, NamedColumn]:
    profile, table = pairs.profile, pairs.table
    return {
        "BOTH_DEFINITES": (pairs.count(profile.is_definite), _OR_UNKNOWN),
        "BOTH_EMBEDDED": (pairs.count(profile.is_embedded), _OR_UNKNOWN),
        "BOTH_IN_QUOTES": (pairs.count(profile.is_quoted), _OR_UNKNOWN),
        "BOTH_PRONOUNS": (pairs.count(table.is_pronoun), _OR_UNKNOWN),
        "BOTH_SUBJECTS": (pairs.count(table.is_subject), _OR_UNKNOWN),
        **_each_side("SUBJECT", pairs, table.is_subject),
        **_each_side("EMBEDDED", pairs, profile.is_embedded),
        **_each_side("IN_QUOTE", pairs, profile.is_quoted),
        "PREDNOM": (pairs.predication, COMPATIBILITY),
    }


def _constraints(pairs: MentionPairs) -> dict[str, NamedColumn]:
    profile, table, i, j = pairs.profile, pairs.table, pairs.earlier, pairs.later
    agreement = np.where(pairs.number == pairs.gender, pairs.number, UNKNOWN)
    only_earlier_is_pronoun = table.is_pronoun[i] & ~table.is_pronoun[j]
    faults = (pairs.animacy == INCOMPATIBLE) | pairs.contraindexed | pairs.names_differ
    breaks_syntax = pairs.same_phrase | pairs.nested | pairs.breaks_binding | pairs.contraindexed
    return {
        "AGREEMENT": (agreement, _OR_UNKNOWN),
        "ANIMACY": (pairs.animacy, _OR_UNKNOWN),
        "MAXIMALNP": (~pairs.same_phrase, COMPATIBILITY),
        "SPAN": (~pairs.nested, COMPATIBILITY),
        "BINDING": (~pairs.breaks_binding, COMPATIBILITY),
        "CONTRAINDICES": (~pairs.contraindexed, COMPATIBILITY),
        "SYNTAX": (~breaks_syntax, COMPATIBILITY),
        "INDEFINITE": (~profile.is_indefinite[j] | pairs.apposition, COMPATIBILITY),
        "PRONOUN": (~only_earlier_is_pronoun, COMPATIBILITY),
        "CONSTRAINTS": (
            (agreement == COMPATIBLE) & ~faults & ~only_earlier_is_pronoun,
            COMPATIBILITY,
        ),
        "CONTAINS_PN": (~pairs.names_differ, COMPATIBILITY),
        "PROPER_NOUN": (~pairs.names | (pairs.shared(profile.name_words) > 0), COMPATIBILITY),
        "TITLE": (pairs.both(~profile.is_title), COMPATIBILITY),
    }


def _semantic(pairs: MentionPairs) -> dict[str, NamedColumn]:
    profile, i, j = pairs.profile, pairs.earlier, pairs.later
    distance, sense = pairs.wordnet
    return {
        "CLOSEST_COMP": (profile.closest_of_class[j] == i, COMPATIBILITY),
        "SUBCLASS": ((sense < UNRELATED) & ~pairs.same_head, COMPATIBILITY),
        "WNDIST": (distance, ()),
        "WNSENSE": (sense, ()),
    }
