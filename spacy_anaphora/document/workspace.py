"""The workspace: the one place where anything is remembered about a Doc.

The annotation in `doc.spans` is the truth. A workspace only holds what can be worked out again:
the result objects, the cleaned view, the plans for resolved text, what one component hands to
the next. It is never saved or copied, and it dies with its Doc.

There is one rule for staleness: when the Doc's `Stamp` changes, the whole workspace is dropped.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from spacy.tokens import Doc

from . import hints, storage

T = TypeVar("T")

# A Doc takes no new attributes, and its `user_data` is saved. Its `spans` container is neither.
_ATTRIBUTE = "_anaphora_workspace"
_KEYS = (*storage.KEYS, storage.ENTITY_KEYS[0], storage.ZERO_KEYS[1], hints.KEY)


class Stamp:
    """Changes when our annotation or hints are written, or the Doc is retokenised or parsed.

    Every getter takes one, so it costs the same for a Doc of any length.
    """

    def __init__(self, doc: Doc) -> None:
        # A write replaces a group. They are kept alive, so that no other object takes their ids.
        self._groups = list(map(doc.spans.data.get, _KEYS))
        parse = (len(doc), (first := doc[0]).pos, first.dep) if len(doc) else ()
        self._state = parse, [(id(group), len(group or ())) for group in self._groups]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stamp) and self._state == other._state


class Workspace(dict[Hashable, Any]):
    def __init__(self, stamp: Stamp) -> None:
        self.stamp = stamp

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The entry for `key`. Two threads may both compute it, but they get the same one."""
        return self[key] if key in self else self.setdefault(key, compute())


def workspace_of(doc: Doc) -> Workspace:
    """The Doc's workspace; an empty one if it had none, or a stale one."""
    stamp = Stamp(doc)
    workspace: Workspace | None = getattr(doc.spans, _ATTRIBUTE, None)
    if workspace is None or workspace.stamp != stamp:
        workspace = Workspace(stamp)
        setattr(doc.spans, _ATTRIBUTE, workspace)
    return workspace
