"""Stage 2: list each anaphor's candidates, the mentions that it might point to."""

from dataclasses import replace

import numpy as np
from spacy.language import Language

from ..decoding.obeying_hints import rule_out, with_hinted_mentions
from ..document.annotation import Candidates
from ..lang.base import RulesSource
from ..mentions.candidates import PairSource
from ..mentions.filters import PairFilter
from ..mentions.rules import MentionSource, add_phrases
from ..mentions.table import MentionTable
from .batch import Batch
from .stage import Scorer, Stage


class CandidateFinder(Stage):
    factory = "candidate_finder"

    def __init__(
        self,
        nlp: Language,
        name: str,
        mentions: MentionSource,
        window: PairSource,
        filter: PairFilter,
        rules: RulesSource | None,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, rules, scorer)
        self.find_mentions, self.window, self.filter = mentions, window, filter

    def decide(self, batch: Batch) -> Batch:
        stored = self.read_table(batch).mentions
        anaphors = stored.take(np.flatnonzero(stored.is_anaphor))
        mentions = add_phrases(anaphors, batch.find_mentions(self.find_mentions))
        table = with_hinted_mentions(MentionTable(batch.tokens, mentions, self.rules))
        pairs = self.window(table)
        kept = self.filter(table, pairs)
        pairs = Candidates(pairs.anaphor[kept], pairs.candidate[kept])
        zeros = [each.unlinked() for each in batch.zeros]
        pairs = rule_out(table, pairs)
        return replace(batch, table=table, pairs=pairs, resolution=None, zeros=zeros, ranked=None)
