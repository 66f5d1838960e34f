"""The Portuguese words and patterns behind the rules of ARM 2.0."""

from dataclasses import replace

import numpy as np
from spacy.symbols import NOUN, PROPN

from ...document.annotation import Bools, Ints, Kind, Mentions
from ...document.arrays import StringSet, among
from ...document.tokens import Tokens
from ...lang.base import Extents, Grammar, Role
from ...lang.iberian.labels import Arc
from ...lang.iberian.se import Doubt
from ...lang.pt import Portuguese, words
from ...lang.pt.parse import Parse
from .anaphors import Arm2Rules, heads_of, mark_anaphors, restate, shares_noun

# X5, with the inflected and contracted forms. "Toda a gente" and "o porquê" are headed by nouns.
_LISTED = StringSet(
    "mesmo mesma mesmos mesmas tal tais certo certa certos certas próprio própria próprios "
    "próprias tudo nenhum nenhuma nenhuns nenhumas nada alguém ninguém algo"
)
_PLACES = StringSet("cá lá ali algures nenhures")
_COPULA = StringSet("ser")
_COORDINATOR = StringSet("e ou")
_CLITIC = StringSet("o a os as lo la los las no na nas nos lhe lhes se")


class Arm2Portuguese(Portuguese, Arm2Rules):
    location = StringSet("LOC")
    organization = StringSet("ORG")

    def find_mentions(self, tokens: Tokens) -> Mentions:
        parse, found = tokens.derive(Parse), super().find_mentions(tokens)
        # The words of X5 are no nouns, so only a relative pronoun can point to them.
        is_listed = _listed(parse)[heads_of(tokens, found)] & (found.kind == Kind.NOMINAL)
        found = replace(found, kind=np.where(is_listed, Kind.INDEFINITE, found.kind))
        return mark_anaphors(self, tokens, found.extended(_places(parse)))

    def describe(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        grammar = super().describe(tokens, mentions, extents)
        is_invariable = (grammar.kind == Kind.RELATIVE) & ~words.AGREEING_RELATIVE(grammar.word)
        return restate(
            grammar, is_invariable | among(grammar.kind, Kind.REFLEXIVE, Kind.POSSESSIVE)
        )

    def excludes(self, tokens: Tokens, grammar: Grammar, head: Ints) -> Bools:
        parse, lower = tokens.derive(Parse), tokens.lower
        after_ser = tokens.has_child((parse.arc == Arc.COP) & _COPULA(tokens.lemma))[head]
        is_predicate = (grammar.role == Role.PREDICATE) & after_ser
        determining = (Kind.DEMONSTRATIVE, Kind.POSSESSIVE)
        determines = among(words.PRONOUN_KIND(lower), *determining, Kind.INDEFINITE)
        is_coordinated = shares_noun(tokens, _COORDINATOR(lower), words.ARTICLE(lower), determines)
        is_passive = (grammar.kind == Kind.REFLEXIVE) & among(
            grammar.doubt, Doubt.CERTAIN, Doubt.PASSIVE_SUBJECT, Doubt.SUBJECT_AFTER, Doubt.CLAUSE
        )
        return (
            is_predicate
            | (is_coordinated[head] & among(grammar.kind, *determining))
            | is_passive
            | _listed(parse)[head]
        )

    def is_clitic(self, grammar: Grammar) -> Bools:
        return _CLITIC(grammar.word) & among(grammar.kind, Kind.PERSONAL, Kind.REFLEXIVE)


def _listed(parse: Parse) -> Bools:
    tokens = parse.tokens
    is_everyone = parse.is_word("gente") & parse.beside(parse.is_word("toda"), -2)
    is_word = (_LISTED(tokens.lower) & (tokens.pos != PROPN)) | parse.is_word("porquê")
    return is_word | is_everyone | words.NEUTER(tokens.lower) | _PLACES(tokens.lower)


def _places(parse: Parse) -> Mentions:
    """In "lá onde nasci", the adverb is the antecedent."""
    tokens = parse.tokens
    before_relative = parse.beside(parse.pronoun_kind == Kind.RELATIVE, 1)
    rows = np.flatnonzero(_PLACES(tokens.lower) & before_relative & (tokens.pos != NOUN))
    start, end, kind = tokens.start[rows], tokens.end[rows], np.full(len(rows), Kind.INDEFINITE)
    nobody = np.full(len(rows), -1)
    return Mentions(start, end, start, end, kind, np.zeros(len(rows), dtype=bool), nobody)


RULES = Arm2Portuguese()
