"""Stage 1: find the anaphors, the mentions that may point to another, such as "she"."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document.cleaned import CleanedView, make_cleaned_view
from ..document.hints import Hints, Names, check_names, read_hints, write_hints
from ..lang.base import RulesSource
from ..mentions.rules import MentionSource, RuleMentions
from ..mentions.table import MentionTable
from .batch import Batch
from .host import BaseParser
from .stage import Scorer, Stage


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
        self.parse: Callable[[str], Doc] | None = BaseParser(nlp, until=Stage)
        """Parses the cleaned view of a text that needs one. With None, no text gets one."""

    def with_parser(self, parse: Callable[[str], Doc] | None) -> "AnaphorDetector":
        """A copy that has another `parse`."""
        other = copy(self)
        other.parse = parse
        return other

    def read(self, docs: Sequence[Doc]) -> Batch:
        """The first stage starts afresh, as it may change the hints that a batch has read."""
        return Batch(self.rules.read(docs), self.rules)

    def view_for(self, doc: Doc) -> CleanedView | None:
        # The user's own spans are on the user's own Doc, so those get no cleaned view.
        if self.parse is None or not isinstance(self.find_mentions, RuleMentions):
            return None
        return make_cleaned_view(doc, self.parse, self.rules.compound_edges)

    def decide(self, batch: Batch) -> Batch:
        found = batch.find_mentions(self.find_mentions)
        anaphors = found.take(np.flatnonzero(found.is_anaphor))
        return replace(batch, table=MentionTable(batch.tokens, anaphors, self.rules))

    def set_annotations(self, docs: Iterable[Doc], batch: Batch | None) -> None:
        """The names in the config also become hints, which the later stages read."""
        docs = list(docs)
        for doc, view in zip(docs, batch.views if batch else (), strict=True):
            hints = read_hints(doc) or Hints()
            if hints.pipeline_names != self.names:
                write_hints(doc, replace(hints, pipeline_names=self.names))
            if view:
                view.copy_hints_from(doc)
        super().set_annotations(docs, batch)
