"""The uses of "que": a relative pronoun, or a conjunction that the tagger takes for one."""

from enum import IntEnum

import numpy as np
from spacy.symbols import ADP, ADV, CCONJ, PUNCT

from ...document.annotation import Ints
from ...document.arrays import among, last_where
from .labels import Arc
from .parse import Parse

# How far "que" may be from the verb of a cleft sentence.
_CLEFT_REACH = 8


class Doubt(IntEnum):
    """Patterns in which "que" may be no relative pronoun. They index trained weights."""

    NONE = 0
    CLEFT = 8
    CONJOINED = 9
    CONJOINED_TO_RELATIVE = 10
    FULL_CLAUSE = 11
    UNATTACHED = 12
    TAGGED_CONJUNCTION = 13
    CERTAIN = 14


def grade_doubt(parse: Parse) -> Ints:
    """For each token as a "que". The detector drops the certain cases."""
    tokens, words = parse.tokens, parse.words
    is_que = parse.is_word("que")
    is_relative = parse.is_tagged_relative | (parse.attachment >= 0)
    verb = np.roll(last_where(parse.is_verb | words.CLEAVING(tokens.lower)), 1)
    is_near = (tokens.row - verb <= _CLEFT_REACH) & (tokens.sentence[verb] == tokens.sentence)
    opens_cleft = words.CLEAVING(tokens.lower) & parse.beside(tokens.pos == ADP, 1)
    opens_clause = ~parse.beside(~among(tokens.pos, PUNCT, CCONJ), -1)
    previous = np.roll(last_where(is_que), 1)
    follows_relative = is_relative[previous] & (tokens.sentence[previous] == tokens.sentence)
    is_conjoined = parse.beside(tokens.pos == CCONJ, -1)
    others = ~is_que & (tokens.pos != PUNCT)
    is_full = tokens.has_child((parse.arc == Arc.SUBJECT) & others) & (
        tokens.has_child((parse.arc == Arc.OBJ) & others) | parse.has(Arc.COP)
    )
    # "Foi em Lisboa que nasceu" only stresses a phrase; "É de um autor que admiro" does not.
    is_stressed = (
        is_near & (opens_cleft & ~parse.beside(words.OF(tokens.lower), 1) & opens_clause)[verb]
    )
    is_stressed &= ~parse.beside(tokens.pos == PUNCT, -1)
    follows_conjunction = ~is_relative[previous] & (tokens.sentence[previous] == tokens.sentence)
    follows_conjunction &= (previous >= 0) & (previous < tokens.row)
    # "Disse que lia e que gostava", "Disse, ontem, que lia": these open what was said.
    word_before = np.roll(last_where(~among(tokens.pos, PUNCT, ADV)), 1)
    is_reported = is_near & (word_before == verb) & words.SPEECH_VERB(tokens.lemma[verb])
    is_reported = (is_reported & ~follows_relative) | (is_conjoined & follows_conjunction)
    patterns = {
        Doubt.CERTAIN: is_stressed | is_reported,
        Doubt.CLEFT: is_near & opens_cleft[verb],
        Doubt.CONJOINED_TO_RELATIVE: is_conjoined & follows_relative,  # o livro que li e que perdi
        Doubt.CONJOINED: is_conjoined,
        Doubt.TAGGED_CONJUNCTION: ~is_relative,
        Doubt.FULL_CLAUSE: is_full[tokens.head] & ~parse.has(Arc.CASE),  # It leaves no gap.
        Doubt.UNATTACHED: parse.attachment < 0,
    }
    return np.select(list(patterns.values()), list(patterns), Doubt.NONE) * is_que
