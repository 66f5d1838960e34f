"""Stage 1: which expressions may point to another?"""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document import storage
from ..mentions.rules import MentionSource, RuleMentions
from ..mentions.table import MentionTable
from .composed import make_twin
from .stage import Scorer, Stage


class AnaphorDetector(Stage):
    factory = "anaphor_detector"

    def __init__(
        self, nlp: Language, name: str, mentions: MentionSource, scorer: Scorer | None
    ) -> None:
        super().__init__(nlp, name, scorer)
        self.find_mentions = mentions
        self.nlp = nlp

    def process(self, docs: Sequence[Doc]) -> None:
        # The user's own spans are on the user's own Doc, so those get no twin.
        if isinstance(self.find_mentions, RuleMentions):
            for doc in docs:
                make_twin(doc, self.nlp, self)
        super().process(docs)

    def annotate(self, docs: Sequence[Doc]) -> None:
        tokens = self.read_tokens(docs)
        found = self.find_mentions(tokens, self.rules)
        table = MentionTable(tokens, found.take(np.flatnonzero(found.is_anaphor)), self.rules)
        for doc, anaphors in zip(docs, table.split(), strict=True):
            storage.write_mentions(doc, anaphors)
