"""Impersonal and passive "se", which point to nothing."""

from enum import IntEnum

import numpy as np

from ...document.annotation import Ints
from ...document.arrays import StringSet, among
from ..base import Number
from . import labels, words
from .clitics import split_clitics
from .labels import Arc
from .parse import Parse

# Verbs whose "se" stands for "one" unless they have a subject before them.
_IMPERSONAL = (
    "trat sab pod dev esper prev diz fal pens acredit estim calcul pretend vend alug precis "
    "necessit procur aceit recomend verific observ constat"
)
_IMPERSONAL_LEMMA = StringSet(
    "tratar saber poder dever esperar prever dizer falar pensar acreditar estimar calcular "
    "pretender vender alugar precisar necessitar procurar aceitar recomendar verificar observar "
    "constatar"
)


class Doubt(IntEnum):
    """The patterns of a verb with "se". They index trained weights."""

    NONE = 0
    CERTAIN = 1
    PASSIVE_SUBJECT = 2
    SUBJECT_AFTER = 3
    OBJECT = 4
    CLAUSE = 5
    NO_SUBJECT = 6
    INFINITIVE = 7


def grade_doubt(parse: Parse) -> Ints:
    """For each token as the verb of "se". The detector drops the certain cases."""
    tokens = parse.tokens
    is_subject = among(parse.arc, Arc.SUBJECT, Arc.PASSIVE_SUBJECT) & ~parse.is_word("se")
    is_human = labels.PERSON_ENTITY(tokens.entity_type) | words.HUMAN(tokens.lemma)
    before = tokens.has_child(is_subject & ((tokens.row < tokens.head) | is_human))
    after = tokens.has_child(is_subject) & ~before
    has_clause = parse.has(Arc.CLAUSE)
    has_object = tokens.has_child((parse.arc == Arc.OBJ) & parse.is_noun & ~parse.has(Arc.CASE))
    is_finite = parse.verb_number != Number.UNKNOWN
    is_listed = _IMPERSONAL_LEMMA(tokens.lemma) | (parse.of_hosts(_has_listed_stem) > 0)
    is_passive = parse.has(Arc.PASSIVE_SUBJECT)
    patterns = {
        # "Trata-se de um erro." "Vendem-se casas."
        Doubt.CERTAIN: ~before & is_finite & (is_listed | (is_passive & after)),
        Doubt.PASSIVE_SUBJECT: is_passive,
        Doubt.SUBJECT_AFTER: after,
        Doubt.OBJECT: has_object & ~before,
        Doubt.CLAUSE: has_clause & ~before,
        Doubt.NO_SUBJECT: ~before & is_finite,
        Doubt.INFINITIVE: ~before,
    }
    return np.select(list(patterns.values()), list(patterns), Doubt.NONE)


def verb_of(parse: Parse, rows: Ints) -> Ints:
    """The verb that carries each "se": its host, the verb after it, or else its head."""
    tokens = parse.tokens
    following = np.where(parse.beside(parse.is_verb, 1)[rows], rows + 1, tokens.head[rows])
    return parse.clause[np.where(parse.is_host[rows], rows, following)]


def _has_listed_stem(token: str) -> bool:
    """A host's lemma is its whole spelling, so its root and a short ending must do."""
    host = split_clitics(token)
    return host is not None and any(
        host.stem.startswith(root) and len(host.stem) - len(root) <= 4
        for root in _IMPERSONAL.split()
    )
