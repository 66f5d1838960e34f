"""The anaphor rules of ARM 2.0 (Marques 2013), as a variant of each language's rules.

docs/systems/arm2.md lists the rules A1 to A4 and the exclusions X1 to X5. A language supplies its
part in a module beside this one that defines `RULES`.
"""

from dataclasses import replace
from importlib import import_module

import numpy as np
from spacy.symbols import NOUN

from ...document.annotation import PERSONAL_KINDS, Bools, Ints, Kind, Mentions, Relation
from ...document.arrays import StringSet, among
from ...document.tokens import Tokens
from ...errors import AnaphoraError
from ...lang.base import Extents, Grammar, LanguageRules

CODES = {"en": "english", "pt": "portuguese"}

_PRONOUNS = (*PERSONAL_KINDS, Kind.DEMONSTRATIVE, Kind.INDEFINITE)


class Arm2Rules(LanguageRules):
    """What ARM 2.0 needs of a language, beyond its usual rules."""

    location: StringSet
    organization: StringSet
    """Named-entity types."""

    def excludes(self, tokens: Tokens, grammar: Grammar, head: Ints) -> Bools:
        """Which mentions X2 to X5 reject."""
        raise NotImplementedError

    def is_clitic(self, grammar: Grammar) -> Bools:
        """Which mentions are pronouns that lean on a verb. Most languages have none."""
        return np.zeros(len(grammar.kind), dtype=bool)


def get_arm2_rules(code: str) -> Arm2Rules:
    if code not in CODES:
        raise AnaphoraError(
            f"There are ARM 2.0 rules for {' and '.join(CODES)}, not for the language {code!r}. "
            "Use another preset."
        )
    return import_module(f".{CODES[code]}", __package__).RULES


def heads_of(tokens: Tokens, found: Mentions) -> Ints:
    return tokens.root_of(*tokens.covering(found.head_start, found.head_end))


def mark_anaphors(rules: Arm2Rules, tokens: Tokens, found: Mentions) -> Mentions:
    """The same mentions, with only the paper's anaphors marked as such."""
    first, stop = tokens.covering(found.start, found.end)
    head = heads_of(tokens, found)
    grammar = rules.describe(tokens, found, Extents(first, stop, head, tokens.root_of(first, stop)))
    is_accepted = among(found.kind, *_PRONOUNS) & (grammar.person == 3)
    is_accepted &= ~rules.excludes(tokens, grammar, head)
    stands_alone = among(found.kind, Kind.ARTICLE, Kind.RELATIVE, Kind.NUMERAL) & found.is_anaphor
    return replace(found, is_anaphor=is_accepted | stands_alone)


def restate(grammar: Grammar, is_unmarked: Bools) -> Grammar:
    """Without guesses at the gender and number of `is_unmarked` words, such as "que".

    "Some" of the apples are not the apples, so indefinites link by sense, as articles do.
    """
    by_sense = among(grammar.kind, Kind.ARTICLE, Kind.NUMERAL, Kind.INDEFINITE)
    return replace(
        grammar,
        gender=grammar.gender * ~is_unmarked,
        number=grammar.number * ~is_unmarked,
        relation=np.where(by_sense, Relation.SENSE, grammar.relation),
    )


def shares_noun(tokens: Tokens, joins: Bools, is_article: Bools, determines: Bools) -> Bools:
    """X3, for each token, by word order: "[these] and other cases", "[his] or the other dog"."""
    second = determines & tokens.beside(tokens.pos == NOUN, 1)
    second |= is_article & tokens.beside(second, 1)
    return tokens.beside(joins & tokens.beside(second, 1), 1)
