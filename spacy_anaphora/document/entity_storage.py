"""The layout of the entities' names and types, and of the quotations, in `doc.spans`.

The last stage of a pipeline writes them. Gold data and the Docs of earlier releases have none.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from spacy.tokens import Doc

from .annotation import Ints, Mentions
from .ranges import Ranges, RangeWriter
from .storage import ENTITY_KEYS, damaged, decode_labels, follow, pointers_to, read_group

TYPES = ("other", "person", "organisation", "place")

_NAMES, _NAME_MENTIONS, _QUOTES, _SPEAKERS = ENTITY_KEYS
_SPEAKER_LABELS = ["", "unknown"]


@dataclass(frozen=True)
class Label:
    """A name of the entity of the mention `row`. Its first is its name; the rest are aliases."""

    row: int
    start: int
    end: int
    type: str
    given: str = ""
    """A name from the hints, which stands in for the characters."""


@dataclass(frozen=True)
class Quotation:
    start: int
    end: int
    speaker: int
    """The row of a mention, or -1."""


Placed = TypeVar("Placed", Label, Quotation)


@dataclass(frozen=True)
class Entities:
    labels: list[Label]
    quotations: list[Quotation]

    def moved(self, place: Callable[[Ints, Ints], tuple[Ints, Ints]]) -> "Entities":
        """For another text. `place` says where ranges start and end there."""

        def move(each: Placed) -> Placed:
            start, end = place(np.array(each.start), np.array(each.end))
            return replace(each, start=int(start), end=int(end))

        return Entities(list(map(move, self.labels)), list(map(move, self.quotations)))


def write_entities(
    doc: Doc, mentions: Mentions, entities: Entities, *, writer: RangeWriter | None = None
) -> None:
    """Add to the resolution that was just written."""
    writer = writer or RangeWriter(doc)
    row, *places = _columns([(each.row, each.start, each.end) for each in entities.labels])
    labels = [f"{each.type}:{each.given}" for each in entities.labels]
    start, end, speaker = _columns([(q.start, q.end, q.speaker) for q in entities.quotations])
    known = speaker >= 0
    speakers = Ranges(start.copy(), end.copy(), (~known).astype(int), _SPEAKER_LABELS)
    speakers.start[known] = mentions.start[speaker[known]]
    speakers.end[known] = mentions.end[speaker[known]]
    groups = [
        writer.group(_NAMES, Ranges(places[0], places[1], np.arange(len(labels)), labels)),
        writer.group(_NAME_MENTIONS, pointers_to(mentions, row)),
        writer.group(_QUOTES, Ranges(start, end, np.zeros_like(start), [""])),
        writer.group(_SPEAKERS, speakers),
    ]
    doc.spans.update({group.name: group for group in groups})


def read_entities(doc: Doc, mentions: Mentions) -> Entities | None:
    if _NAMES not in doc.spans:
        return None
    names, quotes = read_group(doc, _NAMES), read_group(doc, _QUOTES)
    rows = follow(mentions, read_group(doc, _NAME_MENTIONS, len(names.start)))
    labels = []
    columns = (rows, names.start, names.end, names.label)
    for row, start, end, label in zip(*(column.tolist() for column in columns), strict=True):
        kind, _, given = names.labels[label].partition(":")
        if kind not in TYPES:
            raise damaged(f"the type {kind!r} is unknown to this release")
        labels.append(Label(row, start, end, kind, given))
    speakers = read_group(doc, _SPEAKERS, len(quotes.start))
    known = decode_labels(speakers, _SPEAKER_LABELS) == 0
    speaker = np.full(len(known), -1)
    pointers = replace(speakers, start=speakers.start[known], end=speakers.end[known])
    speaker[known] = follow(mentions, pointers)
    quotations = np.stack([quotes.start, quotes.end, speaker], axis=1).tolist()
    return Entities(labels, [Quotation(*each) for each in quotations])


def _columns(rows: list[tuple[int, int, int]]) -> Ints:
    return np.array(rows, dtype=np.int64).reshape(-1, 3).T
