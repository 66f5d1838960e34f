"""The nearest English counterparts of the rules of ARM 2.0, which was written for Portuguese."""

from dataclasses import replace

import numpy as np
from spacy.symbols import NUM

from ...document.annotation import Bools, Ints, Kind, Mentions
from ...document.arrays import StringSet, among
from ...document.tokens import Tokens
from ...lang.base import Extents, Gender, Grammar, Role
from ...lang.en import English, words
from ...lang.en.labels import Arc
from ...lang.en.parse import Parse
from .anaphors import Arm2Rules, heads_of, mark_anaphors, restate, shares_noun

# X5. Like "isto" and "isso", a lone "this" or "that" mostly stands for a clause.
_LISTED = StringSet(
    "this that someone somebody something anyone anybody anything everyone everybody everything "
    "nobody nothing none oneself"
)
_ONE = StringSet("one ones")
_THAT = StringSet("that those")
_OF = StringSet("of")
_COPULA = StringSet("be")
_COORDINATOR = StringSet("and or")
_ARTICLE = StringSet("the")
_OTHER = StringSet("other")


class Arm2English(English, Arm2Rules):
    location = StringSet("GPE LOC FAC")
    organization = StringSet("ORG")

    def find_mentions(self, tokens: Tokens) -> Mentions:
        parse, found = tokens.derive(Parse), super().find_mentions(tokens)
        # "the red one", "those of Lisbon"
        is_article = (_ONE(tokens.lower) & parse.has(Arc.DET, Arc.AMOD)) | (
            _THAT(tokens.lower) & tokens.has_child(_OF(tokens.lower))
        )
        is_numeral = (tokens.pos == NUM) & (tokens.by_spelling(str.isalpha) > 0)
        is_numeral &= among(parse.arc, Arc.NSUBJ, Arc.NSUBJPASS, Arc.DOBJ)
        lone = np.select([is_article, is_numeral], [Kind.ARTICLE, Kind.NUMERAL], 0)
        lone = lone[heads_of(tokens, found)] * ~among(found.kind, Kind.COORDINATION, Kind.RELATIVE)
        kind, is_anaphor = np.where(lone > 0, lone, found.kind), found.is_anaphor | (lone > 0)
        return mark_anaphors(self, tokens, replace(found, kind=kind, is_anaphor=is_anaphor))

    def describe(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        grammar = super().describe(tokens, mentions, extents)
        is_neuter = grammar.is_thing & (grammar.gender == Gender.UNKNOWN)
        grammar = replace(grammar, gender=np.where(is_neuter, Gender.NEUTER, grammar.gender))
        return restate(grammar, among(grammar.kind, Kind.RELATIVE, Kind.ARTICLE, Kind.NUMERAL))

    def excludes(self, tokens: Tokens, grammar: Grammar, head: Ints) -> Bools:
        """There is no X4: the English rules have already dropped non-referring "it"."""
        lower = tokens.lower
        is_predicate = (grammar.role == Role.PREDICATE) & _COPULA(tokens.lemma[grammar.governor])
        determining = (Kind.DEMONSTRATIVE, Kind.POSSESSIVE)
        determines = among(tokens.derive(Parse).pronoun_kind, Kind.POSSESSIVE) | _OTHER(lower)
        determines |= words.PRONOUN_KIND(lower) == Kind.DEMONSTRATIVE
        is_coordinated = shares_noun(tokens, _COORDINATOR(lower), _ARTICLE(lower), determines)
        is_coordinated = is_coordinated[head] & among(grammar.kind, *determining)
        return is_predicate | is_coordinated | _LISTED(grammar.word)


RULES = Arm2English()
