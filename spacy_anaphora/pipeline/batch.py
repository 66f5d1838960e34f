"""A batch: some Docs as arrays, with what the components have decided about them so far.

A component can always start from the annotation on the Docs. To spare it that work, the component
before it leaves its batch in the workspace of the first Doc.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Doc

from ..decoding.labels import label_entities
from ..decoding.zeros import take_out_zeros
from ..document import storage
from ..document.annotation import Candidates, Ints, Mentions, Resolution
from ..document.cleaned import CleanedView
from ..document.entity_storage import write_entities
from ..document.ranges import RangeWriter
from ..document.tokens import Tokens
from ..document.workspace import workspace_of
from ..document.zero_storage import Zeros, write_zeros
from ..lang.base import LanguageRules
from ..mentions.rules import MentionSource, RuleMentions
from ..mentions.table import MentionTable
from ..mentions.zeros import TableWithZeros

# A batch ends at this many tokens: more gains no speed and only takes memory.
_BATCH_TOKENS = 20_000


@dataclass
class Batch:
    """Offsets and rows run on from Doc to Doc. A field is None until it is read or decided."""

    tokens: Tokens
    rules: LanguageRules
    table: MentionTable | None = None
    pairs: Candidates | None = None
    resolution: Resolution | None = None
    zeros: Sequence[Zeros] = ()
    """The dropped subjects of each Doc. The fields above hold only what has words."""
    ranked: tuple[MentionTable, Candidates] | None = None
    """The table and pairs that the ranker scored, which may have the dropped subjects too."""
    speakers: Ints | None = None
    """For each quotation, the row of its speaker, if the stage that decided last finds them."""
    views: Sequence[CleanedView | None] = ()
    """For each Doc that the user gave, the cleaned view that stands in for it here, if any."""
    _found: tuple[MentionSource, Mentions] | None = None

    def find_mentions(self, source: MentionSource) -> Mentions:
        """The first two stages mostly share their rules, which then run once."""
        if not isinstance(source, RuleMentions):
            return source(self.tokens, self.rules)
        if self._found is None or self._found[0] != source:
            self._found = source, source(self.tokens, self.rules)
        return self._found[1]

    def resolved(self, table: MentionTable, ranked: Candidates, resolution: Resolution) -> "Batch":
        """The batch with this answer, for its own table or for one that has the zeros too."""
        pairs, zeros = ranked, [each.unlinked() for each in self.zeros]
        if isinstance(table, TableWithZeros):
            assert self.pairs is not None
            pairs, resolution, zeros = take_out_zeros(table, ranked, resolution, self.pairs)
        answer = replace(self, pairs=pairs, resolution=resolution, zeros=zeros, speakers=None)
        return replace(answer, ranked=(table, ranked))

    def write(self, *, hand_on: bool) -> None:
        """Store the resolution in the Docs or, if there is none yet, the mentions and candidates.

        A batch that is handed on keeps all its Docs alive, so the last component must not do so.
        That one also names the entities and the speakers.
        """
        table, docs = self.table, self.tokens.docs
        assert table is not None
        pairs = [None] * len(docs) if self.pairs is None else table.split_pairs(self.pairs)
        results = self.resolution and table.split_resolution(self.resolution)
        for n, writer in enumerate(self.tokens.derive(_writers)):
            mentions = table.per_doc[n]
            if results:
                storage.write_resolution(docs[n], mentions, results[n], pairs[n], writer=writer)
            else:
                storage.write_mentions(docs[n], mentions, pairs[n], writer=writer)
            if self.zeros:
                write_zeros(docs[n], mentions, self.zeros[n], writer=writer)
        if self.resolution and not hand_on:
            labelled = label_entities(table, self.resolution.cluster, self.speakers)
            for n, writer in enumerate(self.tokens.derive(_writers)):
                write_entities(docs[n], table.per_doc[n], labelled[n], writer=writer)
        # Writing made the workspaces stale, so this also lets go of the batch that came before.
        workspaces = [workspace_of(doc) for doc in docs]
        if hand_on:
            workspaces[0][Batch] = self, [workspace.stamp for workspace in workspaces]


def read_batch(docs: Sequence[Doc], rules: LanguageRules) -> Batch:
    """The batch that was handed on, if it is of these very Docs and rules; else a new one."""
    handed, stamps = workspace_of(docs[0]).get(Batch, (None, None))
    if (
        handed is not None
        and handed.rules == rules
        and handed.tokens.describes(docs)
        and stamps == [workspace_of(doc).stamp for doc in docs]
    ):
        return handed
    return Batch(rules.read(docs), rules)


def _writers(tokens: Tokens) -> list[RangeWriter]:
    return [RangeWriter(doc) for doc in tokens.docs]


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
