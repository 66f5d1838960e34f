"""What the rules read off the parse, for every token."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from spacy.strings import get_string_id
from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, NUM, PRON, PROPN, SCONJ, VERB

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import among, climb
from ...document.tokens import Deriving, Tokens
from ..base import Gender, Number
from . import labels
from .clitics import Host
from .labels import Arc
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class Clitics:
    """The enclitics and mesoclitics of a batch, in text order."""

    host: Ints
    start: Ints
    end: Ints
    word: Ints


class Parse(Deriving):
    """A language supplies its `words`, and the members that raise NotImplementedError here."""

    words: ClassVar[Vocabulary]
    has_personal_a: ClassVar[bool] = False
    """Whether a direct object may have a preposition: "vio a Ana"."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.beside, words = tokens, tokens.beside, self.words
        self._analyses, self._analysis = np.unique(tokens.morph, return_inverse=True)
        self.arc = self.read_arcs()
        is_noun = among(tokens.pos, NOUN, PROPN)
        # The tags of these words are unreliable, but "a série-A" has an article.
        self.is_host = self.find_hosts() & ~(is_noun & self.has(Arc.DET))
        # An article makes a noun of a pronoun: "o eu".
        self.is_nominalised = words.NOMINALISABLE(tokens.lower) & self.beside(
            (words.DETERMINER(tokens.lower) > 0) & (words.GENDER(tokens.lower) == Gender.MASCULINE),
            -1,
        )
        self.is_noun = (is_noun | self.is_nominalised) & ~self.is_host
        self.is_verb = among(tokens.pos, VERB, AUX) | self.is_host

    def read_arcs(self) -> Ints:
        return labels.ARC(self.tokens.dep) * ~self.tokens.is_root

    def find_hosts(self) -> Bools:
        """Which tokens are a verb with clitics."""
        raise NotImplementedError

    def split_clitics(self, token: str) -> Host | None:
        raise NotImplementedError

    def host_number(self, token: str) -> int:
        """The Number that the verb of a host shows, if it is finite."""
        return Number.UNKNOWN

    @cached_property
    def pronoun_kind(self) -> Ints:
        """The Kind of each token that is a pronoun, lone article or lone numeral; else 0."""
        raise NotImplementedError

    @cached_property
    def is_tagged_relative(self) -> Bools:
        return self.feature("PronType=Rel")

    @cached_property
    def word(self) -> Ints:
        """The form by which each token is found in the word lists."""
        return self.tokens.lower

    @cached_property
    def apposed_name(self) -> Ints:
        """For "ministro" in "o ministro Rui Costa", the name; else -1."""
        tokens = self.tokens
        is_name = (tokens.pos == PROPN) & (self.arc == Arc.APPOS) & ~self.has(Arc.CONJ)
        is_name &= (tokens.row > tokens.head) & self.may_follow_description
        return np.where(self.is_noun & (tokens.pos == NOUN), tokens.first_child(is_name), -1)

    @cached_property
    def may_follow_description(self) -> Bools:
        """Where a name is part of the phrase that it is in apposition to."""
        return self.beside(among(self.tokens.pos, NOUN, ADJ, PROPN), -1)

    @cached_property
    def phrase_head(self) -> Ints:
        """The head of the phrase that each token is the top of."""
        return self.tokens.row

    @cached_property
    def noun_number(self) -> Ints:
        """The number of the phrase that each token is the top of."""
        return self.number

    def has(self, *arcs: Arc) -> Bools:
        """Whether each token has a dependent with one of these labels."""
        return self.tokens.has_child(among(self.arc, *arcs))

    def feature(self, feature: str) -> Bools:
        """Whether each token's morphology has, say, "Number=Plur"."""
        strings = self.tokens.strings
        found = [feature in strings[key] for key in self._analyses.tolist()]
        return np.array(found, dtype=bool)[self._analysis]

    def of_hosts(self, function: Callable[[str], int]) -> Ints:
        """`function` of the spelling of each token that has clitics; else 0."""
        values, hosts = np.zeros(len(self.tokens), dtype=np.int64), np.flatnonzero(self.is_host)
        values[hosts] = [function(self.tokens.spelling(row)) for row in hosts.tolist()]
        return values

    def is_word(self, word: str) -> Bools:
        return self.tokens.lower == get_string_id(word)

    @cached_property
    def gender(self) -> Ints:
        feminine, masculine = self.feature("Gender=Fem"), self.feature("Gender=Masc")
        return np.where(feminine, Gender.FEMININE, masculine * Gender.MASCULINE)

    @cached_property
    def number(self) -> Ints:
        plural, singular = self.feature("Number=Plur"), self.feature("Number=Sing")
        return np.where(plural, Number.PLURAL, singular * Number.SINGULAR)

    @cached_property
    def verb_number(self) -> Ints:
        """The number of each clause head's finite verb, which tells that of its subject."""
        tokens = self.tokens
        is_finite = self.feature("VerbForm=Fin")
        own = np.where(self.is_host, self.of_hosts(self.host_number), self.number * is_finite)
        helper = tokens.first_child((tokens.pos == AUX) & (own > 0))
        return np.where(helper >= 0, own[helper], own)

    @cached_property
    def clitics(self) -> Clitics:
        tokens = self.tokens
        found = [
            (row, tokens.end[row] - clitic.start, tokens.end[row] - clitic.end, clitic.word)
            for row in np.flatnonzero(self.is_host).tolist()
            if (host := self.split_clitics(tokens.spelling(row)))
            for clitic in host.clitics
        ]
        places = np.array([each[:3] for each in found], dtype=np.int64).reshape(-1, 3)
        hashes = np.array([tokens.strings.add(each[3]) for each in found], dtype=np.uint64)
        return Clitics(places[:, 0], places[:, 1], places[:, 2], hashes)

    @cached_property
    def first_conjunct(self) -> Ints:
        """The token that opens each token's coordination of noun phrases; else the token."""
        tokens = self.tokens
        nominal = among(tokens.pos, NOUN, PROPN, PRON, NUM) & ~self.is_host
        joined = (self.arc == Arc.CONJ) & nominal & nominal[tokens.head] & ~self.has(Arc.COP)
        return climb(np.where(joined, tokens.head, tokens.row))

    @cached_property
    def clause(self) -> Ints:
        """The nearest verb, or predicate of a copula, at or above each token; else the root."""
        opens = (self.is_verb & (self.tokens.pos != AUX)) | self.has(Arc.COP, Arc.SUBJECT)
        return climb(np.where(opens, self.tokens.row, self.tokens.head))

    @cached_property
    def attachment(self) -> Ints:
        """For a relative pronoun, the word that the parser says its clause modifies; else -1."""
        tokens = self.tokens
        verb = climb(np.where(self.arc == Arc.RELCL, tokens.row, tokens.head))
        modified = tokens.head[verb]
        is_early = (tokens.row - tokens.subtree[0][verb] <= 3) & (modified < tokens.row)
        found = self.words.RELATIVE(tokens.lower) & is_early & (self.arc[verb] == Arc.RELCL)
        return np.where(found, modified, -1)

    @cached_property
    def listed_kind(self) -> Ints:
        """The Kind of each word of the closed lists, unless it has another use here."""
        tokens, arc, words = self.tokens, self.arc, self.words
        word, pos = tokens.lower, tokens.pos
        kind = words.PRONOUN_KIND(word) * ~self.is_nominalised
        # "Esta casa" and "neste caso" have a noun; "se" may be "if", and "consigo" a verb.
        has_noun = among(arc, Arc.DET, Arc.CASE, Arc.AMOD, Arc.FIXED) & ~words.NEUTER(word)
        is_other = has_noun | ~among(pos, PRON, DET, ADP, NOUN)
        kind[among(kind, Kind.DEMONSTRATIVE, Kind.INDEFINITE) & is_other] = 0
        kind[(kind == Kind.REFLEXIVE) & (among(pos, SCONJ, VERB) | (arc == Arc.MARK))] = 0
        return kind

    @cached_property
    def is_lone_numeral(self) -> Bools:
        tokens = self.tokens
        is_argument = among(self.arc, Arc.SUBJECT, Arc.PASSIVE_SUBJECT, Arc.OBJ)
        return (tokens.pos == NUM) & is_argument & (tokens.by_spelling(str.isalpha) > 0)
