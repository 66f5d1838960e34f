"""What only Portuguese reads off the parse: its clitics, and the uses of "o", "a" and "que"."""

from functools import cached_property
from typing import ClassVar

import numpy as np
from spacy.strings import get_string_id
from spacy.symbols import ADJ, DET, NOUN, PRON

from ...document.annotation import Bools, Ints, Kind
from ..base import Number
from ..iberian import parse
from ..iberian.clitics import Host
from ..iberian.labels import Arc
from ..iberian.vocabulary import Vocabulary
from . import words
from .clitics import split_clitics

_US = np.uint64(get_string_id("nós"))


class Parse(parse.Parse):
    words: ClassVar[Vocabulary] = words

    def find_hosts(self) -> Bools:
        def is_host(word: str) -> bool:
            return not word.isalpha() and split_clitics(word) is not None

        return self.tokens.by_spelling(is_host) > 0

    def split_clitics(self, token: str) -> Host | None:
        return split_clitics(token)

    def host_number(self, token: str) -> int:
        """From the verb's ending. An infinitive or gerund shows none."""
        host = split_clitics(token)
        if host is None or (not host.ending and host.stem.endswith(("r", "ndo", "á", "ê"))):
            return Number.UNKNOWN
        is_plural = (host.ending or host.stem).endswith(("m", "ão"))
        return Number.PLURAL if is_plural else Number.SINGULAR

    @cached_property
    def word(self) -> Ints:
        """Before a verb, "nos" is "us"."""
        is_us = self.is_word("nos") & (self.pronoun_kind == Kind.PERSONAL)
        return np.where(is_us, _US, self.tokens.lower)

    @cached_property
    def pronoun_kind(self) -> Ints:
        arc, word, pos = self.arc, self.tokens.lower, self.tokens.pos
        is_article, is_que = words.ARTICLE(word), self.is_word("que")
        before_verb = self.beside(self.is_verb & self.feature("VerbForm=Fin"), 1)
        is_proclitic = (is_article | self.is_word("nos")) & (
            before_verb | ((pos == PRON) & self.beside(self.is_verb, 1))
        )
        # "a de Lisboa", "os que ficaram"; but "a que" may be a preposition, and "do que" "than".
        may_stand = (is_article | words.CONTRACTED_ARTICLE(word)) & (arc != Arc.FIXED)
        heads_phrase = (pos == PRON) | self.has(Arc.NMOD, Arc.RELCL)
        is_lone = may_stand & (
            (self.beside(words.OF(word), 1) & (heads_phrase | (pos == DET)))
            | (self.beside(is_que | (pos == ADJ), 1) & heads_phrase)
            | (self.beside(is_que, 1) & is_article & ~self.is_word("a"))
        )
        is_relative = words.RELATIVE(word) & (
            self.is_tagged_relative | (self.attachment >= 0) | words.ALWAYS_RELATIVE(word)
        )
        # Straight after a noun, "que" is seldom a conjunction, whatever its tag.
        is_relative |= is_que & self.beside(self.is_noun | is_lone, -1)
        is_fixed = (arc == Arc.FIXED) | (is_que & self.beside(words.CONJUNCTION_NOUN(word), -1))
        return np.select(
            [self._letters(), is_relative & ~is_fixed, is_proclitic, is_lone, self.is_lone_numeral],
            [0, Kind.RELATIVE, Kind.PERSONAL, Kind.ARTICLE, Kind.NUMERAL],
            self.listed_kind,
        )

    def _letters(self) -> Bools:
        """The "A" of "bloco A": a capital right after a noun in lower case, on the same line."""
        tokens = self.tokens
        is_letter = np.zeros(len(tokens), dtype=bool)
        follows_noun = (tokens.pos[:-1] == NOUN) & (tokens.line[:-1] == tokens.line[1:])
        is_vowel = self.is_word("a") | self.is_word("o")
        for row in np.flatnonzero(follows_noun & is_vowel[1:]).tolist():
            is_letter[row + 1] = tokens.text(row + 1).isupper() and tokens.text(row).islower()
        return is_letter
