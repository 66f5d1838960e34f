"""Ng and Cardie's last two features, which are the answers of rule-based resolvers.

Theirs were never published. Here RAP resolves third-person pronouns, "I" and "you" follow their
speaker, and a noun phrase takes the nearest one that it repeats.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from spacy.util import registry

from ...document.annotation import PERSONAL_KINDS, Bools, Ints
from ...document.arrays import among, climb
from ...lang.base import Determiner, Modifier, Number, Role
from ...mentions.candidates import Window
from ...mentions.columns import INCOMPATIBLE, NamedColumn
from ...mentions.sentence_window import SentenceWindow
from ..base import AntecedentModel
from .feature_sets import COMPATIBILITY, linguistic_features
from .mention_pairs import MentionPairs, in_chunks
from .profile import Profile


def ng_cardie_features(pairs: MentionPairs) -> dict[str, NamedColumn]:
    """All 53."""
    antecedent, cluster = map(pairs.profile.derive, (_resolve_pronouns, resolve_all))
    return linguistic_features(pairs) | {
        "PRO_RESOLVE": (antecedent[pairs.later] == pairs.earlier, COMPATIBILITY),
        "RULE_RESOLVE": (pairs.same(cluster), COMPATIBILITY),
    }


@cache
def _rap() -> AntecedentModel:
    """Taken by its public name, as any user would, since systems do not import each other."""
    return registry.get("architectures", "spacy_anaphora.RAP.v1")()


def _resolve_pronouns(profile: Profile) -> Ints:
    """For each mention its antecedent, or its own row."""
    table = profile.table
    is_personal = among(table.grammar.kind, *PERSONAL_KINDS)
    antecedent = _nearest(profile, is_personal & (table.grammar.person < 3), _same_participant)
    pairs = SentenceWindow(sentences=4, ahead=0, limit=80)(table)
    chosen = (_rap().predict((table, pairs)) > 0) & (pairs.candidate < pairs.anaphor)
    antecedent[pairs.anaphor[chosen]] = pairs.candidate[chosen]
    return antecedent


def resolve_all(profile: Profile) -> Ints:
    """For each mention, the first of its cluster."""
    table = profile.table
    repeated = _nearest(profile, ~table.is_pronoun, _repeats)
    return climb(np.where(table.is_pronoun, profile.derive(_resolve_pronouns), repeated))


def _window(profile: Profile) -> tuple[Ints, Ints]:
    pairs = Window(recent=20, far=6, ahead=0)(profile.table)
    is_earlier = pairs.candidate < pairs.anaphor
    return pairs.candidate[is_earlier], pairs.anaphor[is_earlier]


def _nearest(profile: Profile, asks: Bools, test: Callable[[MentionPairs], Bools]) -> Ints:
    earlier, later = profile.derive(_window)
    nearest = np.full(len(profile.table), -1)
    for _, pairs in in_chunks(profile, earlier[asks[later]], later[asks[later]]):
        passes = test(pairs)
        np.maximum.at(nearest, pairs.later[passes], pairs.earlier[passes])
    return np.where(nearest < 0, profile.table.row, nearest)


def _same_participant(pairs: MentionPairs) -> Bools:
    """The same pronoun among the words of one speaker; or that speaker, for "I"."""
    table, j = pairs.table, pairs.later
    grammar, quotes = table.grammar, table.quotes
    voice = np.where(quotes.speaker >= 0, table.head_word[quotes.speaker], pairs.profile.is_quoted)
    continues = pairs.same(grammar.series) & (pairs.same(voice) | pairs.same(quotes.quote))
    is_self = (grammar.person == 1) & (grammar.number == Number.SINGULAR)
    return continues | (is_self[j] & (quotes.speaker[j] == pairs.earlier))


def _repeats(pairs: MentionPairs) -> Bools:
    """The same name, an alias, or a definite phrase that adds nothing to an earlier one."""
    profile, table, j = pairs.profile, pairs.table, pairs.later
    grammar = table.grammar
    same_text = pairs.same(profile.text)
    same_name = pairs.names & pairs.same(profile.name)
    shared, _, own = pairs.modifiers
    is_given = profile.is_definite | profile.is_demonstrative
    is_owned = among(grammar.determiner, Determiner.POSSESSIVE, Determiner.GENITIVE)
    is_restricted = grammar.modifiers & (Modifier.PREPOSITION | Modifier.CLAUSE) > 0
    shortens = pairs.same_head & (shared == own) & (is_given & ~is_restricted & ~table.is_name)[j]
    shortens &= (pairs.number != INCOMPATIBLE) & pairs.same(profile.is_joint)
    restates = same_text & (is_given | is_owned | profile.is_joint)[j]
    is_alias = pairs.alias & (pairs.gender != INCOMPATIBLE) & ~pairs.names_differ
    allowed = (same_name | is_alias | shortens | restates) & pairs.phrases
    return allowed & ~pairs.nested & (grammar.role != Role.APPOSITION)[j]
