"""`resolve_chunks`: pieces of a text that stand alone, with as few changes as that takes."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from spacy.tokens import Doc, Span

from ..document.cleaned import readable
from ..document.results import Cluster
from ..document.view import View, resolved_view
from ..document.words import fold
from ..errors import AnaphoraError
from .edits import Edit, Replacement, apply
from .plan import KINDS, Options, Plan, plan_for
from .resolve import characters

CHUNK_OPTIONS = Options((*KINDS, "zero"), noun_phrases=True)
_NAMED = ("name", "nominal", "coordination")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Chunk:
    """The Doc's characters from `start_char` to `end_char`, made fit to be read alone."""

    text: str
    start_char: int
    end_char: int
    edits: tuple[Edit, ...] = field(default=(), repr=False)
    entities: tuple[Cluster, ...] = field(default=(), repr=False)
    """The clusters that it speaks of, by whatever words, in the order of their first mention."""


def resolve_chunks(
    doc: Doc, ranges: Iterable[tuple[int, int] | Span], **options: Any
) -> tuple[Chunk, ...]:
    """A Chunk for each range, in which every entity is named once, unless it is named already.

    ranges: (start_char, end_char) pairs or Spans. They may overlap, and come in any order.
    options: those of `resolve_text`, but by default with noun phrases and dropped subjects.
    """
    view, checked = resolved_view(doc), CHUNK_OPTIONS.changed(options)
    plan, chunks = plan_for(view, checked), []
    for each in ranges:
        start, end = _checked_range(each, view)
        rows = sorted(view.rows_headed_in(start, end))
        possible = plan.within(start, end, checked.threshold)
        needed = list(_needed(view, plan, possible, rows, readable(doc).wording(start, end)))
        resolved = apply(view.text, start, end, needed)
        entities = _entities(view, plan, [*rows, *_dropped_subjects(view, start, end)])
        chunks.append(Chunk(resolved.text, start, end, resolved.edits, entities))
    return tuple(chunks)


def sentence_ranges(doc: Doc, size: int) -> list[tuple[int, int]]:
    """Runs of whole sentences of at most `size` characters. A longer one is cut between tokens."""
    ranges: list[tuple[int, int]] = []
    for sentence in doc.sents:
        units = [(each.idx, each.idx + len(each)) for each in sentence if not each.is_space]
        if units and units[-1][1] - units[0][0] <= size:
            units = [(units[0][0], units[-1][1])]
        for start, end in units:
            is_joined = ranges and end - ranges[-1][0] <= size
            ranges.append((ranges.pop()[0] if is_joined else start, end))
    return ranges


def named_entities(chunk: Chunk) -> list[Cluster]:
    """Without those that only pronouns speak of, whose name would be "it" or "we"."""
    return [each for each in chunk.entities if each.main.kind in _NAMED]


def _needed(
    view: View, plan: Plan, possible: list[Replacement], rows: Sequence[int], text: str
) -> Iterator[Replacement]:
    """For each entity that the text does not name, the first replacement that does.

    A description will do for an entity whose name is not sure, if the text has none of it.
    """
    assert view.resolution is not None
    entity_of = view.resolution.cluster
    named = {entity_of[row] for row in rows if row in plan.names}
    described = {entity_of[row] for row in rows if row in plan.descriptions}
    described |= {entity_of[each.evidence.anaphor] for each in possible if each.evidence.is_name}
    said = _spaced(text)
    for each in possible:
        entity = entity_of[each.evidence.anaphor]
        if entity in named or (entity in described and not each.evidence.is_name):
            continue
        named.add(entity)
        # The words may be there although no link joins them to this entity.
        if not all(_spaced(part) in said for part in each.parts):
            said += _spaced(" ".join(each.parts))
            yield each


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(fold(text)))} "


def _entities(view: View, plan: Plan, rows: Sequence[int]) -> tuple[Cluster, ...]:
    """With those that a "they" stands for together."""
    found = (view.cluster_of(each) for row in rows for each in (row, *plan.split.get(row, ())))
    return tuple({id(each): each for each in found if each}.values())


def _dropped_subjects(view: View, start: int, end: int) -> list[int]:
    """The antecedents of those in a range."""
    zeros = view.stored_zeros.all
    first, stop = (bisect_left(zeros, at, key=lambda zero: zero.start) for at in (start, end))
    return [row for zero in zeros[first:stop] for row in zero.antecedents]


def _checked_range(given: Any, view: View) -> tuple[int, int]:
    if isinstance(given, Span):
        if given.doc is not view.doc:
            raise AnaphoraError(f"The range {given[:8].text!r} is a Span of another Doc.")
        return characters(given)
    pair = tuple(given) if isinstance(given, Iterable) else ()
    if len(pair) != 2 or not all(isinstance(each, Integral) for each in pair):
        raise AnaphoraError(
            f"A range is {given!r:.60}. Give a list of (start_char, end_char) pairs, or of Spans."
        )
    if not 0 <= pair[0] <= pair[1] <= len(view.text):
        raise AnaphoraError(
            f"The range from {pair[0]} to {pair[1]} does not lie in the text, which has "
            f"{len(view.text)} characters."
        )
    return int(pair[0]), int(pair[1])
