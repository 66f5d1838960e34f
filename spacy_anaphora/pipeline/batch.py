"""What one stage has worked out about a batch of Docs, kept for the next.

The annotation on the Docs is the truth, and a stage can always start from it. This only spares it
the work, and is used only while the Docs, their tokens and our groups are what they were.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Candidates, Mentions, Resolution
from ..document.ranges import RangeWriter
from ..document.tokens import Tokens
from ..lang.base import LanguageRules
from ..mentions.rules import MentionSource, RuleMentions
from ..mentions.table import MentionTable

_CACHE = "_anaphora_batch"
# A batch ends at this many tokens: more gains no speed and only takes memory.
_BATCH_TOKENS = 20_000


@dataclass
class Batch:
    """The optional fields are what the Docs now store, with the offsets and rows of the batch."""

    tokens: Tokens
    rules: LanguageRules
    table: MentionTable | None = None
    pairs: Candidates | None = None
    resolution: Resolution | None = None
    _found: tuple[MentionSource, Mentions] | None = None
    _groups: list[storage.Stamp] = field(default_factory=list)

    def find_mentions(self, source: MentionSource) -> Mentions:
        """The first two stages mostly share their rules, which then run once."""
        if not isinstance(source, RuleMentions):
            return source(self.tokens, self.rules)
        if self._found is None or self._found[0] != source:
            self._found = source, source(self.tokens, self.rules)
        return self._found[1]

    def write_mentions(self, table: MentionTable, pairs: Candidates | None = None) -> None:
        per_doc = [None] * len(self._writers) if pairs is None else table.split_pairs(pairs)
        for writer, mentions, own in zip(self._writers, table.per_doc, per_doc, strict=True):
            storage.write_mentions(writer.doc, mentions, own, writer=writer)
        self.table, self.pairs, self.resolution = table, pairs, None

    def write_resolution(self, resolution: Resolution, ranked: Candidates) -> None:
        table = self.table
        assert table is not None
        results, pairs = table.split_resolution(resolution), table.split_pairs(ranked)
        for n, writer in enumerate(self._writers):
            storage.write_resolution(
                writer.doc, table.per_doc[n], results[n], pairs[n], writer=writer
            )
        self.pairs, self.resolution = ranked, resolution

    @cached_property
    def _writers(self) -> list[RangeWriter]:
        return [RangeWriter(doc) for doc in self.tokens.docs]

    def keep(self) -> None:
        """It hangs on a `doc.spans` container, which is never saved and dies with the Doc."""
        self._groups = [storage.Stamp(doc) for doc in self.tokens.docs]
        setattr(self.tokens.docs[0].spans, _CACHE, self)


def take_batch(docs: Sequence[Doc], rules: LanguageRules) -> Batch:
    """The one that the stage before kept, if it still holds; else a new one."""
    kept: Batch | None = vars(docs[0].spans).pop(_CACHE, None)
    if (
        kept is not None
        and kept.rules == rules
        and kept.tokens.describes(docs)
        and kept._groups == [storage.Stamp(doc) for doc in docs]
    ):
        return kept
    return Batch(rules.read(docs), rules)


def batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
