"""Character ranges in a SpanGroup, moved in bulk as arrays.

A range is kept as the span of the tokens that cover it. Where it is only part of those tokens
(the "o" of "deu-o"), the span's `kb_id` is "L:R", the characters to trim from each side.

Groups are read and written through their serialised form. That builds no Span objects, and it
yields the stored character offsets, which stay right when retokenising spoils the token indices.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import srsly
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, SpanGroup

from ..errors import AnaphoraError
from .annotation import Ints

_SPAN = np.dtype(
    [(name, ">u8") for name in ("id", "kb_id", "label")]
    + [(name, ">i4") for name in ("start", "end", "start_char", "end_char")]
)


@dataclass(frozen=True)
class Ranges:
    """Range i has the label `labels[label[i]]`."""

    start: Ints
    end: Ints
    label: Ints
    labels: Sequence[str]


class RangeWriter:
    """Makes groups for one Doc, in its present tokenisation."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        columns = doc.to_array([IDX, LENGTH]).astype(np.int64).reshape(-1, 2)
        self.token_start = columns[:, 0]
        self.token_end = columns[:, 0] + columns[:, 1]

    def group(self, name: str, ranges: Ranges, attrs: dict[str, Any] | None = None) -> SpanGroup:
        first = np.searchsorted(self.token_end, ranges.start, side="right")
        stop = np.searchsorted(self.token_start, ranges.end)
        for i in np.flatnonzero((first >= stop) | (ranges.start >= ranges.end))[:1]:
            raise AnaphoraError(
                f"The characters {ranges.start[i]} to {ranges.end[i]} cover no token, "
                "so they cannot be a mention. Check its offsets against the text."
            )
        strings = self.doc.vocab.strings
        spans = np.zeros(len(first), dtype=_SPAN)
        spans["start"], spans["end"] = first, stop
        spans["start_char"], spans["end_char"] = self.token_start[first], self.token_end[stop - 1]
        hashes = np.array([strings.add(label) for label in ranges.labels], dtype=np.uint64)
        spans["label"] = hashes[ranges.label]
        left, right = ranges.start - spans["start_char"], spans["end_char"] - ranges.end
        for i in np.flatnonzero(left | right):
            spans["kb_id"][i] = strings.add(f"{left[i]}:{right[i]}")
        packed = spans.view(f"V{_SPAN.itemsize}").tolist()
        message = srsly.msgpack_dumps({"name": name, "attrs": {}, "spans": packed})
        group = SpanGroup(self.doc).from_bytes(message)
        group.attrs = attrs or {}
        return group


def read_ranges(doc: Doc, name: str) -> Ranges:
    packed = srsly.msgpack_loads(doc.spans[name].to_bytes())["spans"]
    spans = np.frombuffer(b"".join(packed), dtype=_SPAN)
    strings = doc.vocab.strings
    start, end = spans["start_char"].astype(np.int64), spans["end_char"].astype(np.int64)
    for i in np.flatnonzero(spans["kb_id"]):
        left, right = strings[int(spans["kb_id"][i])].split(":")
        start[i] += int(left)
        end[i] -= int(right)
    hashes, label = np.unique(spans["label"], return_inverse=True)
    return Ranges(start, end, label, [strings[key] for key in hashes.tolist()])
