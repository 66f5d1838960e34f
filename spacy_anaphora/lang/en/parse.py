"""What the English rules read off the parse, for every token."""

from functools import cached_property

import numpy as np
from spacy.symbols import AUX, NOUN, NUM, PRON, PROPN, VERB

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import among, climb
from ...document.tokens import Tokens
from ...errors import AnaphoraError
from . import labels, words
from .labels import Arc


class Parse:
    def __init__(self, tokens: Tokens) -> None:
        if labels.UNIVERSAL_LABEL(tokens.dep).any():
            raise AnaphoraError(
                "This parse has Universal Dependencies labels, but the English rules read those of "
                "spaCy's own English pipelines (dobj, pobj, poss). Use one such as en_core_web_sm."
            )
        self.tokens = tokens
        self.arc = labels.ARC(tokens.dep) * ~tokens.is_root
        self.is_verb = among(tokens.pos, VERB, AUX)
        self.is_noun = among(tokens.pos, NOUN, PROPN)

    def has(self, *arcs: Arc) -> Bools:
        """Whether each token has a dependent with one of these labels."""
        return self.tokens.has_child(among(self.arc, *arcs))

    @cached_property
    def first_conjunct(self) -> Ints:
        """The token that opens each token's coordination of noun phrases; else the token."""
        tokens = self.tokens
        nominal = among(tokens.pos, NOUN, PROPN, PRON, NUM)
        joined = (self.arc == Arc.CONJ) & nominal & nominal[tokens.head]
        return climb(np.where(joined, tokens.head, tokens.row))

    @cached_property
    def clause(self) -> Ints:
        """The nearest verb at or above each token; else the root."""
        return climb(np.where(self.is_verb, self.tokens.row, self.tokens.head))

    @cached_property
    def attachment(self) -> Ints:
        """For a relative pronoun, the word that its clause modifies; else -1."""
        tokens = self.tokens
        opens_relative = (self.arc == Arc.RELCL) | tokens.is_root
        verb = climb(np.where(opens_relative, tokens.row, tokens.head))
        modified = tokens.head[verb]
        # "the house in which": only a preposition, a quantifier or such may come first.
        is_early = (tokens.row - tokens.subtree[0][verb] <= 3) & (tokens.row < verb)
        is_wh = labels.WH_TAG(tokens.tag) | ((self.arc == Arc.MARK) & (tokens.head == verb))
        found = words.RELATIVE(tokens.lower) & is_wh & is_early & (modified < tokens.row)
        return np.where(found & (self.arc[verb] == Arc.RELCL), modified, -1)

    @cached_property
    def pronoun_kind(self) -> Ints:
        """The Kind of each token that is used as a pronoun; else 0."""
        tokens = self.tokens
        kind = words.PRONOUN_KIND(tokens.lower)
        # "Her" owns or is an object; "that" and "all" may be determiners or conjunctions.
        kind[(kind == Kind.PERSONAL) & (self.arc == Arc.POSS)] = Kind.POSSESSIVE
        is_function_word = among(
            self.arc, Arc.DET, Arc.PREDET, Arc.MARK, Arc.ADVMOD, Arc.NUMMOD, Arc.QUANTMOD, Arc.CC
        )
        kind[among(kind, Kind.DEMONSTRATIVE, Kind.INDEFINITE) & is_function_word] = 0
        kind[words.AMBIGUOUS_PRONOUN(tokens.lower) & (tokens.pos != PRON)] = 0
        kind[labels.WH_TAG(tokens.tag)] = 0
        kind[self.attachment >= 0] = Kind.RELATIVE
        return kind
