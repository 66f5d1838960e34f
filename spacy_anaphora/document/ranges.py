"""Character ranges in a SpanGroup, as arrays.

A range is kept as the span of the tokens that cover it. Where it is only part of those tokens
(the "o" of "deu-o"), the span's `kb_id` is "L:R", the characters to trim from each side.

After retokenising, `anchors` moves the spans to the new tokens.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import AnaphoraError
from .anchors import anchor, read_trim, token_edges, trim_label
from .annotation import Ints, order_key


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

    def group(self, name: str, ranges: Ranges, attrs: dict[str, Any] | None = None) -> SpanGroup:
        first = np.searchsorted(self.token_end, ranges.start, side="right")
        stop = np.searchsorted(self.token_start, ranges.end)
        for i in np.flatnonzero((first >= stop) | (ranges.start >= ranges.end))[:1]:
            raise AnaphoraError(
                f"The characters {ranges.start[i]} to {ranges.end[i]} cover no token, "
                "so they cannot be a mention. Check its offsets against the text."
            )
        doc, spans = self.doc, self._spans
        labels = [doc.vocab.strings.add(label) for label in ranges.labels]
        group = SpanGroup(doc, name=name, attrs=attrs or {})
        keys = order_key(ranges.start, ranges.end).tolist()
        fresh = [i for i, key in enumerate(keys) if key not in spans]
        left, right = ranges.start - self.token_start[first], self.token_end[stop - 1] - ranges.end
        places = (column[fresh].tolist() for column in (first, stop, left, right))
        for i, start, end, before, after in zip(fresh, *places, strict=True):
            spans[keys[i]] = Span(doc, start, end, kb_id=trim_label(before, after))
        for key, label in zip(keys, ranges.label.tolist(), strict=True):
            span = spans[key]
            span.label = labels[label]
            group.append(span)
        anchor(doc, group)
        return group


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
