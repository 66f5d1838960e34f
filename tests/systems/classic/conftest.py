"""Cases mark the anaphor as {it} and the candidate in question as [the lamp]."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
import pytest

from spacy_anaphora.document.annotation import Candidates
from spacy_anaphora.lang import get_rules
from spacy_anaphora.lang.shallow.rules import get_shallow_rules
from spacy_anaphora.mentions.sentence_window import SentenceWindow
from spacy_anaphora.mentions.table import MentionTable
from spacy_anaphora.pipeline.stage import Stage


@dataclass
class Case:
    table: MentionTable
    pairs: Candidates
    anaphor: int
    marked: int

    def choice(self, resolver):
        scores = resolver(self.table, self.pairs)
        own = np.flatnonzero((self.pairs.anaphor == self.anaphor) & (scores > 0))
        return int(self.pairs.candidate[own[scores[own].argmax()]]) if len(own) else None

    def picks_marked(self, resolver):
        return self.choice(resolver) == self.marked

    def verdict(self, resolver):
        """(the filters that rule the marked candidate out, its points)"""
        _, verdict = resolver.judge(self.table, self.pairs)
        [pair] = np.flatnonzero((verdict.a == self.anaphor) & (verdict.c == self.marked))
        vetoes = {name for name, veto in verdict.vetoes.items() if veto[pair]}
        return vetoes, {name: x[pair] for name, x in verdict.points.items() if x[pair]}


@pytest.fixture(scope="session")
def parsed(request):
    """A text through the base pipeline of a language alone."""

    def run(text, lang="en"):
        nlp = request.getfixturevalue({"en": "english", "pt": "portuguese", "es": "spanish"}[lang])
        return nlp(text, disable=[name for name, each in nlp.pipeline if isinstance(each, Stage)])

    once = cache(run)
    return lambda text, lang="en": once(text, lang).copy()


@pytest.fixture(scope="session")
def case(parsed):
    def build(marked, lang="en", shallow=False):
        rules = (get_shallow_rules if shallow else get_rules)(lang)
        tokens = rules.read([parsed(re.sub(r"[][{}]", "", marked), lang)])
        mentions = rules.find_mentions(tokens)
        table = MentionTable(tokens, mentions, rules)

        def row(opening, closing):
            marks = marked.index(opening), marked.index(closing)
            start, end = (len(re.sub(r"[][{}]", "", marked[:at])) for at in marks)
            # The shortest mention that starts there and reaches that far.
            return int(np.flatnonzero((mentions.start == start) & (mentions.end >= end))[-1])

        return Case(table, SentenceWindow(4, ahead=8)(table), row("{", "}"), row("[", "]"))

    return build
