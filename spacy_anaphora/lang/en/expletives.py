"""Non-referring "it"."""

from enum import IntEnum

import numpy as np
from spacy.strings import get_string_id

from ...document.annotation import Bools, Ints
from ...document.arrays import among
from . import labels, words
from .labels import Arc
from .parse import Parse


class Doubt(IntEnum):
    """Patterns in which "it" often refers to nothing. They index trained weights."""

    NONE = 0
    CERTAIN = 1
    CLAUSE_FOLLOWS = 2
    CLEFT = 3
    COST = 4
    PREDICATE_WITH_CLAUSE = 5
    OBJECT_OF_JUDGEMENT = 6


def find_expletives(parse: Parse) -> Bools:
    return grade_doubt(parse) == Doubt.CERTAIN


def grade_doubt(parse: Parse) -> Ints:
    """The detector drops the certain cases; the rest are evidence for "no antecedent"."""
    tokens, arc = parse.tokens, parse.arc
    verb, lemma = tokens.head, tokens.lemma
    is_it = tokens.lower == get_string_id("it")
    subject = is_it & among(arc, Arc.NSUBJ, Arc.NSUBJPASS, Arc.EXPL)

    follows = tokens.row > tokens.head
    is_infinitive = tokens.has_child(labels.INFINITIVE_TAG(tokens.tag))
    is_marked = parse.has(Arc.MARK) | tokens.has_child(labels.WH_TAG(tokens.tag))
    complement = follows & among(arc, Arc.CCOMP, Arc.XCOMP, Arc.CSUBJ)
    takes_clause = tokens.has_child(complement & is_marked & ~is_infinitive)
    takes_infinitive = tokens.has_child(complement & is_infinitive)
    takes_any = tokens.has_child(complement | (follows & (arc == Arc.ADVCL) & is_infinitive))
    takes_adverbial = tokens.has_child(follows & (arc == Arc.ADVCL) & is_marked)
    is_predicate = among(arc, Arc.ACOMP, Arc.ATTR, Arc.OPRD)
    links = words.LINKING_VERB(lemma) & tokens.has_child(is_predicate)
    raises = words.RAISING_VERB(lemma) & ~tokens.has_child(is_predicate)

    certain = (
        words.WEATHER_VERB(lemma)  # It was raining.
        | (links & tokens.has_child(is_predicate & words.WEATHER_WORD(tokens.lower)))  # It is noon.
        | (links & (takes_clause | takes_infinitive))  # It is hard to say. It is clear that...
        | (raises & takes_clause)  # It seems that...
        | (parse.has(Arc.AUXPASS) & takes_clause)  # It is said that...
    )
    # "They made it hard to leave": the parser makes "it" the subject of the adjective.
    judged = subject & ~parse.is_verb[verb] & (arc[verb] == Arc.CCOMP)
    patterns = {
        Doubt.CERTAIN: (subject & certain[verb]) | (judged & takes_any[verb]),
        Doubt.COST: subject & (words.COST_VERB(lemma) & takes_any)[verb],
        Doubt.CLAUSE_FOLLOWS: subject & (takes_any | (raises & takes_adverbial))[verb],
        Doubt.CLEFT: subject & tokens.has_child(is_predicate & parse.has(Arc.RELCL))[verb],
        Doubt.PREDICATE_WITH_CLAUSE: subject & tokens.has_child(is_predicate & takes_any)[verb],
        Doubt.OBJECT_OF_JUDGEMENT: judged,
    }
    return np.select(list(patterns.values()), list(patterns), Doubt.NONE)
