"""Stage 1: find the anaphors, the mentions that may point to another, such as "she".

In a language that drops subjects it finds those too, which is all that it has weights for.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from .. import weights
from ..document.cleaned import CleanedView, make_cleaned_view
from ..document.hints import Hints, Names, check_names, read_hints, write_hints
from ..document.zero_storage import Zeros
from ..errors import AnaphoraError
from ..lang.base import RulesSource
from ..mentions.rules import MentionSource, RuleMentions
from ..mentions.table import MentionTable
from ..mentions.zero_detection import ZeroDetector, fit_detector
from .batch import Batch
from .examples import annotated_batches, gold_examples
from .host import BaseParser
from .stage import LearnedStage, Scorer, Stage

_WEIGHTS = "zero_detector"


class AnaphorDetector(LearnedStage):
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
        self.find_zeros: ZeroDetector | None = None
        is_shipped = self._wants_zeros and weights.shipped_path(_WEIGHTS, self.rules.code).is_file()
        self.weights_name, self.has_weights = _WEIGHTS if is_shipped else "", not is_shipped

    @property
    def _wants_zeros(self) -> bool:
        source = self.find_mentions
        return self.rules.drops_subjects and isinstance(source, RuleMentions) and source.has_zeros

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
        table = MentionTable(batch.tokens, anaphors, self.rules)
        return replace(batch, table=table, zeros=self._zeros(batch))

    def _zeros(self, batch: Batch) -> list[Zeros]:
        self.ensure_weights()
        if self.find_zeros is None or not self._wants_zeros:
            return []
        assert isinstance(self.find_mentions, RuleMentions)
        wanted = self.find_mentions.reads(batch.tokens, self.rules)
        return self.find_zeros(batch.tokens, self.rules, wanted)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        learn_zeros: bool = False,
    ) -> None:
        """With `learn_zeros`, learn from the corpus which verbs have a dropped subject."""
        if not learn_zeros or not (examples := gold_examples(get_examples, nlp)):
            return
        if not self._wants_zeros:
            raise AnaphoraError(
                f"{self.name} finds no dropped subjects with these rules and mentions for the "
                f"language {self.rules.code!r}. Set `learn_zeros` to false."
            )
        batches = annotated_batches(nlp, self, examples)
        cases = ((self.rules.read(docs), references) for docs, references in batches)
        self.find_zeros = fit_detector(cases, self.rules)
        self.weights_name, self.has_weights = _WEIGHTS, True

    def dump_state(self) -> bytes:
        self.ensure_weights()
        return b"" if self.find_zeros is None else srsly.msgpack_dumps(vars(self.find_zeros))

    def load_state(self, payload: bytes, source: str) -> None:
        """One that was saved without weights finds no dropped subjects."""
        self.find_zeros = ZeroDetector(**srsly.msgpack_loads(payload)) if payload else None
        self.weights_name, self.has_weights = _WEIGHTS if payload else "", True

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
