"""Keeps our span groups on their characters when the Doc is retokenised.

spaCy leaves a stored span's token indices as they were, so the group then reads other words, and
`copy`, `to_json` and `from_docs` fail. It tells nobody of the change. But all of those reach a
group through the `doc.spans` container, so the container of a Doc that we have written or read
mends the group before it hands it out.
"""

import struct
from typing import Any

import numpy as np
import srsly
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, SpanGroup
from spacy.tokens._dict_proxies import SpanGroups

from .annotation import Ints

# A span as `SpanGroup.to_bytes` packs it: id, kb_id, label, start, end, start_char, end_char.
_PACKED = struct.Struct(">QQQllll")
_PREFIX = "anaphora_"


def token_edges(doc: Doc) -> tuple[Ints, Ints]:
    columns = doc.to_array([IDX, LENGTH]).astype(np.int64).reshape(-1, 2)
    return columns[:, 0], columns[:, 0] + columns[:, 1]


def trim_label(left: int, right: int) -> str | int:
    """The `kb_id` of a span that is longer than its range by these numbers of characters."""
    return f"{left}:{right}" if left or right else 0


def read_trim(doc: Doc, kb_id: int) -> tuple[int, int]:
    left, right = doc.vocab.strings[kb_id].split(":") if kb_id else (0, 0)
    return int(left), int(right)


def anchor(doc: Doc, fresh: tuple[SpanGroup, int] | None = None) -> None:
    """Keep our groups in place from now on. `fresh` is one just made, and its `layout_of`."""
    groups = _anchored(doc.spans)
    if fresh is not None:
        groups.checked[fresh[0].name] = fresh


class _AnchoredGroups(SpanGroups):
    checked: dict[str, tuple[SpanGroup, int]]
    """For each of our names, the group and the tokens that were last found to agree."""

    def __getitem__(self, name: str) -> SpanGroup:
        group: SpanGroup = super().__getitem__(name)
        if str(name).startswith(_PREFIX) and (doc := self.doc_ref()) is not None:
            last, layout = self.checked.get(name), layout_of(doc)
            if last is None or last[0] is not group or last[1] != layout:
                if not _fits(doc, group):
                    _mend(doc, group)
                self.checked[name] = group, layout
        return group

    def copy(self, doc: Doc | None = None) -> Any:
        return _anchored(super().copy(doc))


def _anchored(groups: Any) -> Any:
    """The same container, since the workspace and the user's own variables refer to it."""
    if not isinstance(groups, _AnchoredGroups):
        groups.checked = {}
        groups.__class__ = _AnchoredGroups
    return groups


def layout_of(doc: Doc) -> int:
    return hash(doc.to_array(IDX).tobytes())


def _fits(doc: Doc, group: Any) -> bool:
    """Whether each span still lies on its characters. Packing a group is too slow to ask that."""
    starts, ends = (edges.tolist() for edges in token_edges(doc))
    try:
        return not len(doc) or all(
            starts[span.start] == span.start_char and ends[span.end - 1] == span.end_char
            for span in group
        )
    except IndexError:  # it runs past the last token
        return False


def _mend(doc: Doc, group: SpanGroup) -> None:
    """In place, and in packed form: spaCy will not build a Span that runs past the last token."""
    message = srsly.msgpack_loads(group.to_bytes())
    starts, ends = token_edges(doc)
    for i, packed in enumerate(message["spans"]):
        id, kb_id, label, _, _, start, end = _PACKED.unpack(packed)
        left, right = read_trim(doc, kb_id)
        start, end = start + left, end - right
        a = min(int(np.searchsorted(ends, start, side="right")), len(doc) - 1)
        b = max(int(np.searchsorted(starts, end)), a + 1)
        trim = trim_label(start - starts[a], ends[b - 1] - end)
        kb_id = doc.vocab.strings.add(trim) if isinstance(trim, str) else 0
        message["spans"][i] = _PACKED.pack(id, kb_id, label, a, b, starts[a], ends[b - 1])
    group.from_bytes(srsly.msgpack_dumps(message))
