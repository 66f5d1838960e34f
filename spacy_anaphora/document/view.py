"""A Doc's stored annotation as result objects, built once and looked up by character."""

from bisect import bisect_left
from functools import cached_property

import numpy as np
from spacy.symbols import PROPN
from spacy.tokens import Doc

from ..errors import AnaphoraError
from . import storage
from .annotation import Ints, Kind, Mentions, Relation
from .cleaned import readable
from .entity_storage import Entities, Label, read_entities
from .results import Cluster, Link, Mention, Quote, Zero
from .workspace import workspace_of
from .zero_storage import NUMBERS, Zeros, read_zeros

_KINDS = [kind.name.lower() for kind in Kind]
_INFORMATIVE = {"name": 3, "coordination": 2, "nominal": 2, "unknown": 1, "indefinite": 1}


def view_of(doc: Doc) -> "View | None":
    """None if no stage has run. It is built once, or reading every token would be quadratic."""

    def build() -> View | None:
        mentions = storage.read_mentions(doc)
        return None if mentions is None else View(doc, mentions)

    return workspace_of(doc).remember(View, build)


def linked_view(doc: Doc) -> "View | None":
    """None unless the Doc has links and clusters."""
    view = view_of(doc)
    return None if view is None or view.resolution is None else view


def resolved_view(doc: Doc) -> "View":
    """The view of a Doc that has links and clusters."""
    if not isinstance(doc, Doc):
        raise AnaphoraError(
            f"Expected a spaCy Doc, not {type(doc).__name__}. Pass what nlp(text) returns."
        )
    if (view := linked_view(doc)) is None:
        raise AnaphoraError(
            f"The Doc that starts {doc[:8].text!r} has no links or clusters. Run it through a "
            "pipeline with anaphor_detector, candidate_finder and antecedent_ranker."
        )
    return view


class View:
    """The Mention, Link and Cluster objects of one Doc. A row is a mention's place in the text."""

    def __init__(self, doc: Doc, stored: Mentions) -> None:
        self.doc, self.stored = doc, stored
        self.resolution = storage.read_resolution(doc, stored)

    @cached_property
    def text(self) -> str:
        """`doc.text` joins all the tokens anew on each use."""
        return self.doc.text

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        stored, text = self.stored, self.text
        columns = (stored.start, stored.end, stored.kind, stored.is_anaphor, *self._heads)
        rows = list(zip(*(column.tolist() for column in columns), strict=True))
        members: dict[int, list[Mention]] = {}
        mentions = []
        # Members come after their coordination, so backwards they are ready in time.
        for row, owner in reversed(list(enumerate(stored.coordination.tolist()))):
            start, end, kind, is_anaphor, head_start, head_end = rows[row]
            own = tuple(reversed(members.get(row, [])))
            head = (head_start, head_end)
            mention = Mention(
                text[start:end], start, end, _KINDS[kind], is_anaphor, own, self.doc, head
            )
            members.setdefault(owner, []).append(mention)
            mentions.append(mention)
        return tuple(reversed(mentions))

    @cached_property
    def clusters(self) -> tuple[Cluster, ...]:
        return tuple(self._clusters.values())

    @cached_property
    def links(self) -> tuple[Link, ...]:
        assert self.resolution is not None
        relations, probabilities = self.resolution.relation, self.resolution.probability
        return tuple(
            Link(
                anaphor=self.mentions[row],
                antecedents=self.antecedents_of(row),
                relation=Relation(relations[entries[0]]).name.lower(),
                probability=float(probabilities[entries[0]]),
                candidates=self.candidates.get(row, ()),
            )
            for row, entries in self._entries.items()
        )

    @cached_property
    def entities(self) -> Entities | None:
        return read_entities(self.doc, self.stored)

    @cached_property
    def quotes(self) -> tuple[Quote, ...] | None:
        if self.entities is None:
            return None
        speakers = (*self.mentions, None)
        return tuple(
            Quote(each.start, each.end, self.text[each.start : each.end], speakers[each.speaker])
            for each in self.entities.quotations
        )

    @cached_property
    def stored_zeros(self) -> Zeros:
        return read_zeros(self.doc, self.stored)

    @cached_property
    def zeros(self) -> tuple[Zero, ...]:
        found = []
        for each in self.stored_zeros.all:
            verb = self.doc.char_span(each.start, each.end, alignment_mode="expand")
            assert verb is not None
            antecedents = tuple(self.mentions[row] for row in each.antecedents)
            number = NUMBERS[each.number]
            found.append(Zero(verb[0], each.person, number, antecedents, each.probability))
        return tuple(found)

    def antecedents_of(self, row: int | None) -> tuple[Mention, ...]:
        assert self.resolution is not None
        entries = [] if row is None else self._entries.get(row, [])
        return tuple(self.mentions[self.resolution.antecedent[entry]] for entry in entries)

    def cluster_of(self, row: int | None) -> Cluster | None:
        assert self.resolution is not None
        return None if row is None else self._clusters.get(int(self.resolution.cluster[row]))

    def rows_headed_in(self, start: int, end: int) -> list[int]:
        starts, rows = self._by_head
        return rows[bisect_left(starts, start) : bisect_left(starts, end)]

    def row_at(self, start: int, end: int) -> int | None:
        """The mention that these characters stand for.

        That is the smallest one that covers them and has its head among them: "Ann" rather than
        "Ann and Bo", and "the man who left" for "the man". Failing that, a mention that is only
        part of a token stands for that token, if it is the only one there.
        """
        inside, mentions = self.rows_headed_in(start, end), self.mentions
        around = [
            r for r in inside if mentions[r].start_char <= start <= end <= mentions[r].end_char
        ]
        if around:
            return min(around, key=lambda row: len(mentions[row].text))
        if len(inside) == 1:
            span = mentions[inside[0]].span
            if (span.start_char, span.end_char) == (start, end):
                return inside[0]
        return None

    @cached_property
    def _heads(self) -> tuple[Ints, Ints]:
        """Where the head is not known, the whole mention stands in and its root is taken."""
        stored = self.stored
        unknown = stored.head_start < 0
        return (
            np.where(unknown, stored.start, stored.head_start),
            np.where(unknown, stored.end, stored.head_end),
        )

    @cached_property
    def _by_head(self) -> tuple[list[int], list[int]]:
        starts = self._heads[0].copy()
        for row in np.flatnonzero(self.stored.head_start < 0):
            starts[row] = max(self.mentions[row].head.idx, starts[row])
        order = np.argsort(starts, kind="stable")
        return starts[order].tolist(), order.tolist()

    @cached_property
    def _entries(self) -> dict[int, list[int]]:
        assert self.resolution is not None
        entries: dict[int, list[int]] = {}
        for entry, row in enumerate(self.resolution.anaphor.tolist()):
            entries.setdefault(row, []).append(entry)
        return entries

    @cached_property
    def _clusters(self) -> dict[int, Cluster]:
        assert self.resolution is not None
        groups: dict[int, list[Mention]] = {}
        for mention, first in zip(self.mentions, self.resolution.cluster.tolist(), strict=True):
            groups.setdefault(first, []).append(mention)
        labels: dict[int, list[Label]] = {}
        for label in self.entities.labels if self.entities else ():
            labels.setdefault(int(self.resolution.cluster[label.row]), []).append(label)
        zeros: dict[int, list[Zero]] = {}
        for zero, stored in zip(self.zeros, self.stored_zeros.all, strict=True):
            if len(stored.antecedents) == 1:
                entity = int(self.resolution.cluster[stored.antecedents[0]])
                zeros.setdefault(entity, []).append(zero)
        return {
            first: self._cluster(group, labels.get(first, []), zeros.get(first, []))
            for first, group in groups.items()
            if len(group) > 1
        }

    def _cluster(self, mentions: list[Mention], labels: list[Label], zeros: list[Zero]) -> Cluster:
        """Where no names are stored, the main mention's words are the name."""
        main = max(mentions, key=_informativeness)
        wording = readable(self.doc).wording
        names = [" ".join(each.given.split()) or wording(each.start, each.end) for each in labels]
        name, *aliases = dict.fromkeys(names or [wording(main.start_char, main.end_char)])
        kind = labels[0].type if labels else "other"
        return Cluster(tuple(mentions), main, name, tuple(aliases), kind, tuple(zeros))

    @cached_property
    def candidates(self) -> dict[int, tuple[tuple[Mention, float], ...]]:
        """For the row of each anaphor, linked or not: its ranked candidates, best first."""
        pairs = storage.read_candidates(self.doc)
        if pairs is None or pairs.probability is None:
            return {}
        order = np.lexsort((-pairs.probability, pairs.anaphor))
        bounds = np.searchsorted(pairs.anaphor, np.arange(len(self.stored) + 1))
        ranked = {}
        for row in np.unique(pairs.anaphor).tolist():
            own = order[bounds[row] : bounds[row + 1]]
            mentions = [self.mentions[other] for other in pairs.candidate[own].tolist()]
            ranked[row] = tuple(zip(mentions, pairs.probability[own].tolist(), strict=True))
        return ranked


def _informativeness(mention: Mention) -> tuple[int, int]:
    """Of names, "Ann Lee" beats "Lee"; past two words, the earliest is as good as any."""
    is_full = False
    if mention.kind == "name":
        span, head = mention.span, mention.head.i
        beside = span.doc[max(head - 1, span.start) : min(head + 2, span.end)]
        is_full = sum(token.pos == PROPN for token in beside) > 1
    return _INFORMATIVE.get(mention.kind, 0), is_full
