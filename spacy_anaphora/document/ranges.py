"""Character ranges in a SpanGroup, as arrays.

A range is kept as the span of the tokens that cover it. Where it is only part of those tokens
(the "o" of "deu-o"), the span's `kb_id` is "L:R", the characters to trim from each side.

After retokenising, `anchors` moves the spans to the new tokens.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import AnaphoraError
from .anchors import anchor, layout_of, read_trim, token_edges, trim_label
from .annotation import Ints


@dataclass(frozen=True)
class Ranges:
    """Range i has the label `labels[label[i]]`."""

    start: Ints
    end: Ints
    label: Ints
    labels: Sequence[str]


class RangeWriter:
    """Makes groups for one Doc, in its present tokenisation.

    Making a Span is the slowest step of the whole pipeline. A group copies what is put in it, so
    one Span serves for a range in every group.
    """

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self._spans: dict[int, Any] = {}
        self.token_start, self.token_end = token_edges(doc)
        # Most groups are short, and a NumPy call costs as much as several searches in these.
        self._edges: Any = self.token_start.data, self.token_end.data
        self._layout = layout_of(doc)

    def group(self, name: str, ranges: Ranges, attrs: dict[str, Any] | None = None) -> SpanGroup:
        doc, spans = self.doc, self._spans
        labels = [doc.vocab.strings.add(label) for label in ranges.labels]
        group = SpanGroup(doc, name=name, attrs=attrs or {})
        columns = ranges.start.tolist(), ranges.end.tolist(), ranges.label.tolist()
        for start, end, label in zip(*columns, strict=True):
            if (span := spans.get(key := start << 32 | end)) is None:
                span = spans[key] = self._cover(start, end)
            span.label = labels[label]
            group.append(span)
        anchor(doc, (group, self._layout))
        return group

    def _cover(self, start: int, end: int) -> Span:
        starts, ends = self._edges
        first, stop = bisect_right(ends, start), bisect_left(starts, end)
        if first >= stop or start >= end:
            raise AnaphoraError(
                f"The characters {start} to {end} cover no token, "
                "so they cannot be a mention. Check its offsets against the text."
            )
        trim = trim_label(start - starts[first], ends[stop - 1] - end)
        return Span(self.doc, first, stop, kb_id=trim)


def read_ranges(doc: Doc, name: str) -> Ranges:
    anchor(doc)
    group: Any = doc.spans[name]
    spans = [(span.kb_id, span.label, span.start_char, span.end_char) for span in group]
    trims, hashes, start, end = np.array(spans, dtype=np.uint64).reshape(-1, 4).T
    start, end, strings = start.astype(np.int64), end.astype(np.int64), doc.vocab.strings
    for i in np.flatnonzero(trims):
        left, right = read_trim(doc, int(trims[i]))
        start[i] += left
        end[i] -= right
    hashes, label = np.unique(hashes, return_inverse=True)
    return Ranges(start, end, label, [strings[key] for key in hashes.tolist()])
