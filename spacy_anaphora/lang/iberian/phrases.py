"""The mentions of Portuguese and Spanish.

A noun phrase ends before a relative clause or an apposition set off by commas. It starts with a
contraction that holds its article: "do Brasil", "del Gobierno". Whether the name in "o ministro Rui
Costa" is a mention of its own, or the head of the whole, follows each language's corpora.
"""

import numpy as np
from spacy.strings import get_string_id
from spacy.symbols import ADJ, ADP, CCONJ, DET, NUM, PROPN, PUNCT

from ...document.annotation import Bools, Ints, Kind, Mentions
from ...document.arrays import among, next_where
from ..phrases import Phrases, to_mentions
from . import labels, que
from .labels import Arc
from .parse import Parse
from .se import Doubt, grade_doubt, verb_of

_PARTS = (Arc.DET, Arc.AMOD, Arc.NUMMOD, Arc.FLAT, Arc.NMOD)
_ARGUMENTS = (Arc.SUBJECT, Arc.PASSIVE_SUBJECT, Arc.OBJ, Arc.OBL, Arc.NMOD)


def find_mentions(parse: Parse) -> Mentions:
    tokens, words = parse.tokens, parse.words
    arc, kind = parse.arc, kinds_of(parse)
    is_impersonal = grade_doubt(parse) == Doubt.CERTAIN
    name = parse.apposed_name
    is_open = among(parse.pronoun_kind, 0, Kind.INDEFINITE, Kind.DEMONSTRATIVE, Kind.NUMERAL)
    is_part = among(arc, *_PARTS) | ((arc == Arc.CASE) & words.CONTRACTED(tokens.lower))
    is_part |= name[tokens.head] == tokens.row
    # "isso" and "o que" stand for clauses or for nothing; they can only be pointed to.
    is_o_que = (kind == Kind.ARTICLE) & parse.beside(parse.is_word("que"), 1)
    is_o_que &= words.NEUTER_ARTICLE(tokens.lower)
    is_conjunction = que.grade_doubt(parse) == que.Doubt.CERTAIN
    phrases = Phrases(
        is_root=_roots(parse)
        & ~is_conjunction
        & ~(parse.is_word("se") & is_impersonal[verb_of(parse, tokens.row)]),
        head=parse.phrase_head,
        kind=kind,
        is_anaphor=(kind != Kind.INDEFINITE) & ~words.NEUTER(tokens.lower) & ~is_o_que,
        first_conjunct=parse.first_conjunct,
        is_part=is_part & is_open[tokens.head],
        ends_member=among(arc, Arc.CC, Arc.CONJ),
        bracket=labels.BRACKETS(tokens.lower),
        limit=_limits(parse),
    )
    return to_mentions(tokens, phrases).extended(_clitics(parse, is_impersonal))


def kinds_of(parse: Parse) -> Ints:
    """The Kind of a mention that each token heads."""
    other = np.where(parse.tokens.pos == PROPN, Kind.NAME, Kind.NOMINAL)
    return np.where(parse.pronoun_kind > 0, parse.pronoun_kind, other)


def clitic_kinds(word: Ints) -> Ints:
    return np.where(word == get_string_id("se"), Kind.REFLEXIVE, Kind.PERSONAL)


def _roots(parse: Parse) -> Bools:
    """The tokens at the top of a mention."""
    tokens, arc = parse.tokens, parse.arc
    # "Paulo" in "São Paulo" is none; nor is "Janeiro" in "Rio de Janeiro".
    is_within_name = (tokens.pos == PROPN) & (tokens.pos[tokens.head] == PROPN) & (arc == Arc.NMOD)
    is_within_name &= tokens.entity[0] == tokens.entity[0][tokens.head]
    is_noun = parse.is_noun & ~among(arc, Arc.FLAT, Arc.FIXED) & ~is_within_name
    is_noun |= parse.is_nominalised
    # "em [1998]", "[os ricos]"
    is_argument = among(arc[parse.first_conjunct], *_ARGUMENTS) & ~parse.is_verb
    stands_for_noun = is_argument & (among(tokens.pos, NUM, ADJ) | parse.has(Arc.DET))
    is_other_use = parse.words.RELATIVE(tokens.lower) & ~parse.is_noun
    return ((is_noun | stands_for_noun) & ~is_other_use) | (parse.pronoun_kind > 0)


def _limits(parse: Parse) -> Ints:
    """For each token, where the next relative clause opens, with its comma or preposition."""
    tokens = parse.tokens
    is_relative = np.append(parse.pronoun_kind == Kind.RELATIVE, False)
    leads = among(tokens.pos, ADP, PUNCT, CCONJ, DET) & ~is_relative[:-1]
    opens = is_relative[next_where(~leads)] & (labels.BRACKETS(tokens.lower) >= 0)
    return np.append(next_where(opens)[1:], len(tokens))[: len(tokens)]


def _clitics(parse: Parse, is_impersonal: Bools) -> Mentions:
    clitics = parse.clitics
    kind = clitic_kinds(clitics.word)
    kept = ~((kind == Kind.REFLEXIVE) & is_impersonal[verb_of(parse, clitics.host)])
    start, end = clitics.start[kept], clitics.end[kept]
    everyone, nobody = np.ones(len(start), dtype=bool), np.full(len(start), -1)
    return Mentions(start, end, start, end, kind[kept], everyone, nobody)
