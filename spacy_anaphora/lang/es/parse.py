"""What only Spanish reads off the parse: its clitics, relative clauses and names in apposition."""

from functools import cached_property
from typing import ClassVar

import numpy as np
from spacy.strings import get_string_id
from spacy.symbols import ADJ, AUX, DET, NOUN, PRON, PROPN, VERB

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import StringSet, among
from ..base import Gender, Number
from ..iberian import labels, parse
from ..iberian.clitics import Host
from ..iberian.labels import Arc
from ..iberian.vocabulary import Vocabulary
from . import words
from .clitics import is_surely_verb, split_clitics

_LA = np.uint64(get_string_id("la"))
_MASCULINE_ARTICLE = StringSet("el al del un")


class Parse(parse.Parse):
    words: ClassVar[Vocabulary] = words
    has_personal_a = True

    def read_arcs(self) -> Ints:
        """The pipelines have one label for all clauses on a noun; a finite one is relative."""
        arc, is_finite = super().read_arcs(), self.feature("VerbForm=Fin")
        is_finite |= self.tokens.has_child(is_finite & (self.tokens.pos == AUX))
        return np.where((arc == Arc.ACL) & is_finite, Arc.RELCL, arc)

    def find_hosts(self) -> Bools:
        tokens = self.tokens
        # "Habla" and "regala" end like clitics, but are whole verbs.
        is_whole = self.feature("Mood=Ind") | self.feature("Mood=Sub") | self.feature("=Part")
        is_verb = among(tokens.pos, VERB, AUX) & (~is_whole | self.feature("PronType=Prs"))
        fit = tokens.by_spelling(lambda w: 0 if split_clitics(w) is None else 1 + is_surely_verb(w))
        return (fit + is_verb >= 2) & ~((tokens.pos == PROPN) & ~tokens.is_root)

    def split_clitics(self, token: str) -> Host | None:
        return split_clitics(token)

    @cached_property
    def is_tagged_relative(self) -> Bools:
        return self.feature("Rel")

    @cached_property
    def word(self) -> Ints:
        """The article of "el agua" is feminine."""
        tokens = self.tokens
        may_hide = tokens.by_spelling(lambda word: word.startswith(("a", "á", "ha"))) > 0
        is_feminine = self.beside(may_hide & (self.gender == Gender.FEMININE), 1)
        return np.where(_MASCULINE_ARTICLE(tokens.lower) & is_feminine, _LA, tokens.lower)

    @cached_property
    def may_follow_description(self) -> Bools:
        """A person's name also after a comma: "la ministra de Sanidad, Ana Pastor"."""
        is_person = labels.PERSON_ENTITY(self.tokens.entity_type)
        is_next = self.beside(among(self.tokens.pos, NOUN, ADJ), -1) & self.beside(self.is_noun, -1)
        return is_person | is_next | self.beside(self.tokens.pos == ADJ, -1)

    @cached_property
    def phrase_head(self) -> Ints:
        """AnCora makes one mention of a description and its name, which then heads it."""
        return np.where(self.apposed_name >= 0, self.apposed_name, self.tokens.row)

    @cached_property
    def noun_number(self) -> Ints:
        """Names come without a number. A subject has its verb's, and any other is singular."""
        tokens = self.tokens
        is_alone = (self.arc == Arc.SUBJECT) & ~self.has(Arc.CONJ)
        of_name = np.maximum(self.verb_number[tokens.head] * is_alone, Number.SINGULAR)
        return np.where((tokens.pos == PROPN) & (self.number == 0), of_name, self.number)

    @cached_property
    def pronoun_kind(self) -> Ints:
        arc, word, pos = self.arc, self.tokens.lower, self.tokens.pos
        before_verb = self.beside(self.is_verb & self.feature("VerbForm=Fin"), 1)
        is_proclitic = words.ACCUSATIVE(word) & before_verb
        is_proclitic |= words.ACCUSATIVE(word) & (pos == PRON) & (arc == Arc.OBJ)
        is_relative = words.RELATIVE(word) & (arc != Arc.FIXED)
        is_relative &= self.is_tagged_relative | words.ALWAYS_RELATIVE(word)
        # "la de Madrid", "los que quedaron"; but the "el" of "en el que" is part of the relative.
        heads_phrase = ~among(arc, Arc.DET, Arc.CASE, Arc.FIXED) & among(pos, DET, PRON)
        is_lone = words.ARTICLE(word) & (
            self.beside(words.OF(word), 1) | (self.beside(self.is_word("que"), 1) & heads_phrase)
        )
        kind = self.listed_kind * ~(self.is_word("sí") & (pos != PRON))
        return np.select(
            [is_relative, is_lone, is_proclitic, self.is_lone_numeral],
            [Kind.RELATIVE, Kind.ARTICLE, Kind.PERSONAL, Kind.NUMERAL],
            kind,
        )
