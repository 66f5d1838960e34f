"""Stage 2: what could each anaphor point to?"""

from collections.abc import Callable, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Bools, Candidates
from ..mentions.rules import MentionSource, add_phrases
from ..mentions.table import MentionTable, join_mentions
from .stage import Scorer, Stage

PairSource = Callable[[MentionTable], Candidates]
PairFilter = Callable[[MentionTable, Candidates], Bools]


class CandidateFinder(Stage):
    factory = "candidate_finder"

    def __init__(
        self,
        nlp: Language,
        name: str,
        mentions: MentionSource,
        window: PairSource,
        filter: PairFilter,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, scorer)
        self.find_mentions, self.window, self.filter = mentions, window, filter

    def annotate(self, docs: Sequence[Doc]) -> None:
        per_doc = self.read_mentions(docs)
        tokens = self.read_tokens(docs)
        stored = join_mentions(tokens, per_doc)
        anaphors = stored.take(np.flatnonzero(stored.is_anaphor))
        mentions = add_phrases(anaphors, self.find_mentions(tokens, self.rules))
        table = MentionTable(tokens, mentions, self.rules)
        pairs = self.window(table)
        kept = self.filter(table, pairs)
        pairs = Candidates(pairs.anaphor[kept], pairs.candidate[kept])
        for doc, own, own_pairs in zip(docs, table.split(), table.split_pairs(pairs), strict=True):
            storage.write_mentions(doc, own, own_pairs)
