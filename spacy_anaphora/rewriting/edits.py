"""A rewritten text, with its edits and the way between its offsets and the original's."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from ..document.results import Mention
from ..errors import AnaphoraError
from ..lang.rewriting import Change
from .evidence import Evidence

_ORIGINAL = attrgetter("start"), attrgetter("end")
_RESOLVED = attrgetter("resolved_start"), attrgetter("resolved_end")


@dataclass(frozen=True, slots=True)
class Edit:
    """The Doc's characters from `start` to `end` became `text`. Either side may be empty.

    One anaphor takes several edits where a verb must agree or a phrase must move.
    """

    start: int
    end: int
    text: str
    resolved_start: int
    resolved_end: int
    anaphor: Mention = field(repr=False)
    antecedents: tuple[Mention, ...] = field(repr=False)
    """The mentions that the words were taken from."""
    probability: float = 1.0
    """That the words name the right entity, through the whole path of links that leads to them."""


class Replacement(NamedTuple):
    """The changes for one anaphor, in order. They are made together or not at all."""

    changes: list[Change]
    anaphor: Mention
    antecedents: tuple[Mention, ...]
    probability: float
    evidence: Evidence
    parts: tuple[str, ...]
    """What the entity is called in them, or each member of a group."""
    capital: Change | None = None
    """Takes the capital from a word that no longer opens its sentence."""


@dataclass(frozen=True, slots=True)
class ResolvedText:
    """Original offsets count characters of the whole Doc, also when only a Span was resolved.

    Both maps take an offset as the start of a range, or with `end=True` as its end. An offset
    inside an edit goes to that edit's start, or end, so a range always keeps what it covered.
    """

    text: str
    edits: tuple[Edit, ...] = field(repr=False)
    _start: int = field(repr=False)
    _end: int = field(repr=False)

    def to_resolved(self, offset: int, *, end: bool = False) -> int:
        """From an offset in the Doc to one in `text`."""
        _check(offset, self._start, self._end, "original")
        return self._map(offset, end, _ORIGINAL, _RESOLVED, -self._start)

    def to_original(self, offset: int, *, end: bool = False) -> int:
        """From an offset in `text` to one in the Doc."""
        _check(offset, 0, len(self.text), "resolved")
        return self._map(offset, end, _RESOLVED, _ORIGINAL, self._start)

    def _map(
        self,
        offset: int,
        is_end: bool,
        source: tuple[attrgetter, attrgetter],
        target: tuple[attrgetter, attrgetter],
        shift: int,
    ) -> int:
        count = (bisect_left if is_end else bisect_right)(self.edits, offset, key=source[0])
        if not count:
            return offset + shift
        edit = self.edits[count - 1]
        beyond = offset - source[1](edit)
        return target[is_end](edit) if beyond < 0 else target[1](edit) + beyond

    def __str__(self) -> str:
        return self.text


def apply(text: str, start: int, end: int, replacements: Iterable[Replacement]) -> ResolvedText:
    """`text[start:end]` with the replacements, which lie inside it."""
    changes = _list_changes(list(_without_clashes(replacements)))
    pieces, edits, position, length = [], [], start, 0
    for change, each in sorted(changes, key=lambda pair: pair[0]):
        pieces += [text[position : change.start], change.text]
        at = length + change.start - position
        position, length = change.end, at + len(change.text)
        edits.append(Edit(*change, at, length, each.anaphor, each.antecedents, each.probability))
    return ResolvedText("".join([*pieces, text[position:end]]), tuple(edits), start, end)


def _list_changes(replacements: list[Replacement]) -> Iterator[tuple[Change, Replacement]]:
    """A word that loses its capital may be replaced too: "Trazia-o" in "A Inês trazia o bolo"."""
    capitals = {each.capital.start: (each.capital, each) for each in replacements if each.capital}
    for each in replacements:
        for change in each.changes:
            if change.start < change.end and change.start in capitals:
                del capitals[change.start]
                change = change._replace(text=change.text[:1].lower() + change.text[1:])
            yield change, each
    yield from capitals.values()


def _without_clashes(replacements: Iterable[Replacement]) -> Iterator[Replacement]:
    """Of two replacements that change the same characters, or insert at one place, the first."""
    taken: set[int] = set()
    for each in replacements:
        # Character n has the slot 2n + 1, and the gap before it the slot 2n.
        slots = [
            slot
            for start, end, _ in each.changes
            for slot in (range(2 * start + 1, 2 * end) if start < end else [2 * start])
        ]
        if taken.isdisjoint(slots):
            taken.update(slots)
            yield each


def _check(offset: int, start: int, end: int, side: str) -> None:
    if not start <= offset <= end:
        raise AnaphoraError(
            f"The offset {offset} is outside the {side} text, which runs from {start} to {end}."
        )
