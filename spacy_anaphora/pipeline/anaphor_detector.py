"""Stage 1: which expressions may point to another?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document.hints import Hints, Names, check_names, read_hints, write_hints
from ..mentions.rules import MentionSource, RuleMentions
from ..mentions.table import MentionTable
from .batch import Batch
from .cleaned_twin import make_twin
from .stage import RulesSource, Scorer, Stage


class AnaphorDetector(Stage):
    factory = "anaphor_detector"

    def __init__(
        self,
        nlp: Language,
        name: str,
        mentions: MentionSource,
        names: Names | None,
        rules: RulesSource | None,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, rules, scorer)
        self.find_mentions, self.names = mentions, check_names(names or {})

    def process(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            hints = read_hints(doc) or Hints()
            if hints.pipeline_names != self.names:
                write_hints(doc, replace(hints, pipeline_names=self.names))
        # The user's own spans are on the user's own Doc, so those get no twin.
        if isinstance(self.find_mentions, RuleMentions):
            for doc in docs:
                make_twin(doc, self.nlp, self)
        super().process(docs)

    def annotate(self, batch: Batch) -> None:
        found = batch.find_mentions(self.find_mentions)
        anaphors = found.take(np.flatnonzero(found.is_anaphor))
        batch.write_mentions(MentionTable(batch.tokens, anaphors, self.rules))
