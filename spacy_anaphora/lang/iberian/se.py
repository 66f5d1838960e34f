"""Impersonal and passive "se", which point to nothing."""

from enum import IntEnum

import numpy as np

from ...document.annotation import Ints
from ...document.arrays import among
from ..base import Number
from . import labels
from .labels import Arc
from .parse import Parse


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
    tokens, words = parse.tokens, parse.words

    def has_listed_stem(token: str) -> bool:
        """A host's lemma is its whole spelling, so its root and a short ending must do."""
        host = parse.split_clitics(token)
        return host is not None and any(
            host.stem.startswith(root) and len(host.stem) - len(root) <= 4
            for root in words.IMPERSONAL_ROOTS
        )

    is_subject = among(parse.arc, Arc.SUBJECT, Arc.PASSIVE_SUBJECT) & ~parse.is_word("se")
    is_human = labels.PERSON_ENTITY(tokens.entity_type) | words.HUMAN(tokens.lemma)
    before = tokens.has_child(is_subject & ((tokens.row < tokens.head) | is_human))
    after = tokens.has_child(is_subject) & ~before
    has_clause = parse.has(Arc.CLAUSE)
    has_object = tokens.has_child((parse.arc == Arc.OBJ) & parse.is_noun & ~parse.has(Arc.CASE))
    is_finite = parse.verb_number != Number.UNKNOWN
    is_listed = words.IMPERSONAL_WITH_SE(tokens.lemma) | (parse.of_hosts(has_listed_stem) > 0)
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
