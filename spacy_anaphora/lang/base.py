"""What a language must provide, in terms that name no language and no dependency label.

The numbers of these enumerations index trained weights, so members are only appended.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from spacy.symbols import ADJ
from spacy.tokens import Doc

from ..document.annotation import Bools, Ints, Mentions
from ..document.tokens import Tokens
from .cues import Cues
from .naming import Naming
from .recognition import Recogniser, read_annotated
from .semantics import Semantics
from .shallow.scheme import UNIVERSAL, Scheme

if TYPE_CHECKING:
    from .rewriting import CautiousRewriter

Contractions = Mapping[tuple[str, str], str]
"""Pairs of words that a language writes as one, and that its corpora often store apart."""


class Role(IntEnum):
    OTHER = 0
    SUBJECT = 1
    PASSIVE_SUBJECT = 2
    OBJECT = 3
    INDIRECT_OBJECT = 4
    OBLIQUE = 5
    NOUN_COMPLEMENT = 6
    AGENT = 7
    POSSESSOR = 8
    PREDICATE = 9
    APPOSITION = 10
    MODIFIER = 11
    ADVERBIAL = 12
    ROOT = 13


class Number(IntEnum):
    UNKNOWN = 0
    SINGULAR = 1
    PLURAL = 2


class Gender(IntEnum):
    UNKNOWN = 0
    MASCULINE = 1
    FEMININE = 2
    NEUTER = 3


class Determiner(IntEnum):
    NONE = 0
    DEFINITE = 1
    INDEFINITE = 2
    NEAR = 3
    FAR = 4
    POSSESSIVE = 5
    GENITIVE = 6
    UNIVERSAL = 7
    NEGATIVE = 8
    PARTIAL = 9
    OTHER = 10
    NUMERAL = 11
    SUCH = 12


class Modifier(IntFlag):
    ADJECTIVE = 1
    NOUN = 2
    PREPOSITION = 4
    CLAUSE = 8
    APPOSITION = 16


@dataclass(frozen=True)
class Extents:
    """Mentions in token rows. `root` is the syntactic top, which need not be the `head`."""

    first: Ints
    stop: Ints
    head: Ints
    root: Ints


@dataclass(frozen=True)
class Grammar:
    """One entry per mention. Columns of tokens hold -1 where there is no such token."""

    kind: Ints
    relation: Ints
    """The Relation that the mention would have to an antecedent."""
    word: Ints
    """The hash of the head in lower case; of a clitic alone; of a person's last name."""
    lemma: Ints
    role: Ints
    governor: Ints
    """Token: the verb or noun that the mention depends on, past prepositions and conjuncts."""
    preposition: Ints
    """Token: the preposition that introduces the mention."""
    clause: Ints
    """Token: the verb of the smallest clause around the mention."""
    subject: Ints
    """Token: that clause's subject, or the one that it is understood to share."""
    clause_depth: Ints
    clause_type: Ints
    """A number below 16 for the way that the clause is attached."""
    person: Ints
    """1, 2 or 3."""
    number: Ints
    gender: Ints
    """The gender that a pronoun for this mention has, where the form or a word list shows it."""
    pronoun: Ints
    """A number below 64 for the pronoun's form; 0 for other mentions."""
    series: Ints
    """A number below 16 that forms of one pronoun share (he, him, his); else 0."""
    determiner: Ints
    modifiers: Ints
    name_first: Ints
    """Token: where a name begins, after any title."""
    name_length: Ints
    is_titled: Bools
    entity_class: Ints
    """A number below 16 for the named-entity type; 0 for none."""
    is_person: Bools
    """A person by entity type, title, pronoun or word list."""
    is_thing: Bools
    """Known in the same ways to be no person."""
    is_speaker: Bools
    """The subject of a verb of saying."""
    doubt: Ints
    """A number below 16 for a pattern in which a pronoun often refers to nothing; else 0."""
    attachment: Ints
    """Token: for a relative pronoun, the word that the parser attaches its clause to."""


@dataclass(frozen=True)
class Verbs:
    """The finite verbs that may have a dropped subject, in text order."""

    row: Ints
    """Token: the verb, which is the auxiliary or copula if there is one."""
    person: Ints
    number: Ints
    cues: Mapping[str, Ints]
    """What a detector learns from. Each value, a small number or a hash, gets its own weight."""


class LanguageRules:
    """All that is known of one language. Only `find_mentions` and `describe` have no default."""

    code: str
    pipelines: tuple[str, ...] = ()
    """spaCy's pipelines for it. Given none, a command takes the first that is installed."""
    needs: ClassVar[Mapping[str, str]] = {"DEP": "parser", "POS": "morphologizer"}
    """The token attributes that the rules read, each with the component that provides it."""
    recogniser: Recogniser | None = None
    cues: Cues = Cues()
    semantics: Semantics = Semantics()
    naming: Naming = Naming()
    contractions: ClassVar[Contractions] = {}
    compound_edges: Collection[str] = ()
    """First and last parts of compounds, whose hyphen stays at a line's end: "self-", "-based"."""
    shallow_scheme: Scheme = UNIVERSAL
    """How to guess a parse from its tags, where there is no parser."""
    drops_subjects: ClassVar[bool] = False
    """Whether it has `find_verbs`, `describe_zeros` and `may_be_first_person`."""
    edition: ClassVar[int] = 1
    """Saved with a component. It rises when new rules would spoil what was trained on the old."""

    def of_edition(self, edition: int) -> "LanguageRules":
        """The rules that a component of that edition was saved with."""
        return self

    def read(self, docs: Sequence[Doc]) -> Tokens:
        """The tokens of a batch. Raises if a Doc lacks annotation that the rules need."""
        example = self.pipelines[0] if self.pipelines else f"{self.code}_core_news_md"
        return read_annotated(docs, self.needs, example)

    def recognises(self, tokens: Tokens) -> Bools:
        """For each Doc, whether it reads as this language. With no `recogniser`, all do."""
        return self.recogniser(tokens) if self.recogniser else np.ones(len(tokens.docs), dtype=bool)

    def find_mentions(self, tokens: Tokens) -> Mentions:
        """Every mention of the batch, with the anaphors marked."""
        raise NotImplementedError

    def describe(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        """The grammar of any mentions, whoever found them."""
        raise NotImplementedError

    def find_verbs(self, tokens: Tokens) -> Verbs:
        """All but those that grammar gives no dropped subject, such as that of "it rains"."""
        raise NotImplementedError

    def describe_zeros(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        """The grammar of dropped subjects, as if each were a personal pronoun on its verb."""
        raise NotImplementedError

    def may_be_first_person(self, tokens: Tokens) -> Bools:
        """For each token, whether it is a verb whose form serves "I" as well as "she"."""
        raise NotImplementedError

    def special_uses(self, tokens: Tokens) -> Ints:
        """For each token, a number below 8 for a use in which it seldom has a link; else 0."""
        return np.zeros(len(tokens), dtype=np.int64)

    def tag_classes(self, tokens: Tokens) -> Ints:
        """For each token, a number below 64 for its part of speech, as fine as the tags allow."""
        return (tokens.pos - ADJ + 1).clip(min=0)

    def read_forms(self, word: Ints) -> tuple[Ints, Bools]:
        """(Kind or 0, is it of the third person) of words that are known to be mentions."""
        return np.zeros(len(word), dtype=np.int64), np.zeros(len(word), dtype=bool)

    def rewriter(self) -> type["CautiousRewriter"]:
        """The grammar for resolved text. Most programs never ask, so it is imported on use."""
        from .rewriting import CautiousRewriter

        return CautiousRewriter


RulesSource = Callable[[str], LanguageRules]
"""From a language's code to its rules: what the `rules` of a component's config name."""
