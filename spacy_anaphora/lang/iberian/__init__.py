"""What Portuguese and Spanish share. Each supplies a `Parse` with its words, and its verb forms."""

from typing import ClassVar

import numpy as np

from ...document.annotation import Bools, Ints, Kind, Mentions
from ...document.tokens import Tokens
from ..base import Extents, Grammar, LanguageRules, Verbs
from . import grammar, phrases, subject_cues, uses, verbs
from .parse import Parse
from .verbs import Predicates, VerbForms

_FIRST_WORD_CLASS = 24


class IberianRules(LanguageRules):
    needs: ClassVar = {"DEP": "parser", "POS": "morphologizer", "MORPH": "morphologizer"}
    drops_subjects = True
    parse: ClassVar[type[Parse]]
    verb_forms: ClassVar[VerbForms]

    def find_mentions(self, tokens: Tokens) -> Mentions:
        return phrases.find_mentions(tokens.derive(self.parse))

    def describe(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        return grammar.describe(tokens.derive(self.parse), mentions, extents)

    def find_verbs(self, tokens: Tokens) -> Verbs:
        found = tokens.derive(self._predicates)
        rows = np.flatnonzero(found.is_finite & ~found.is_ruled_out)
        cues = subject_cues.read_cues(found, rows, self.tag_classes(tokens))
        return Verbs(rows, found.person[rows], found.number[rows], cues)

    def describe_zeros(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        as_words = self.describe(tokens, mentions, extents)
        return verbs.as_subjects(tokens.derive(self._predicates), as_words, extents.head)

    def may_be_first_person(self, tokens: Tokens) -> Bools:
        return tokens.derive(self._predicates).may_be_first_person

    def special_uses(self, tokens: Tokens) -> Ints:
        return tokens.derive(self.parse).derive(uses.find_uses)

    def tag_classes(self, tokens: Tokens) -> Ints:
        """The tags are only parts of speech, so frequent words get classes of their own."""
        listed = self.parse.words.WORD_CLASS(tokens.lower)
        return np.where(listed > 0, _FIRST_WORD_CLASS + listed, super().tag_classes(tokens))

    def read_forms(self, word: Ints) -> tuple[Ints, Bools]:
        words = self.parse.words
        forms = [words.RELATIVE(word), words.OBJECT_FORM(word)]
        kind = np.select(forms, [Kind.RELATIVE, Kind.PERSONAL], words.PRONOUN_KIND(word))
        return kind, words.PERSON(word) == 0

    def _predicates(self, tokens: Tokens) -> Predicates:
        return Predicates(tokens.derive(self.parse), self.verb_forms)
