"""Words that look as if they pointed to a noun phrase, or could be pointed to, and often do not."""

from enum import IntEnum

import numpy as np
from spacy.symbols import PRON

from ...document.annotation import Ints, Kind
from ...document.arrays import among
from .labels import Arc
from .parse import Parse


class Use(IntEnum):
    """They index trained weights."""

    NONE = 0
    WE = 1
    """ "A gente" is "we", or people in general."""
    CLAUSE = 2
    """The object of a verb that takes a clause: "não o sabia", "lo dijo"."""
    PREDICATE = 3
    """ "não o é", "lo parece"."""
    DOUBLED = 4
    """The verb has the phrase too: "le dio el libro a Ana"."""


def find_uses(parse: Parse) -> Ints:
    """For each token, as the head of a mention or the host of a clitic."""
    tokens, words, clitics = parse.tokens, parse.words, parse.clitics
    word = tokens.lower.copy()
    word[clitics.host] = clitics.word
    is_pronoun = parse.is_host | (parse.pronoun_kind == Kind.PERSONAL)
    is_neuter = is_pronoun & words.NEUTER_OBJECT(word)
    verb = np.where(parse.is_host, tokens.row, np.minimum(tokens.row + 1, len(tokens) - 1))
    takes_clause = np.zeros(len(tokens), dtype=bool)
    for row in np.flatnonzero(is_neuter).tolist():
        own = {verb[row], verb[row] if parse.is_host[row] else tokens.head[row]}
        takes_clause[row] = any(words.TAKES_CLAUSE.match(tokens.spelling(each)) for each in own)
    is_to = tokens.has_child((parse.arc == Arc.CASE) & words.TO(tokens.lower))
    has_receiver = tokens.has_child(
        is_to & among(parse.arc, Arc.OBJ, Arc.OBL) & (parse.is_noun | (tokens.pos == PRON))
    )
    patterns = {
        Use.WE: parse.is_word("gente") & ~parse.has(Arc.AMOD, Arc.NMOD, Arc.RELCL),
        Use.CLAUSE: takes_clause,
        Use.PREDICATE: is_neuter & words.COPULA(tokens.lemma[verb]),
        Use.DOUBLED: is_pronoun & words.DATIVE(word) & has_receiver[parse.clause],
    }
    return np.select(list(patterns.values()), list(patterns), Use.NONE)
