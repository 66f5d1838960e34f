"""`resolve_text`: the changes are planned once for a whole Doc, and each Span takes its share."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from numbers import Real
from typing import NamedTuple

from spacy.tokens import Doc, Span
from spacy.util import get_lang_class

from .. import lang
from ..document.annotation import Kind
from ..document.results import Mention
from ..document.tokens import Tokens
from ..document.view import View, resolved_view
from ..document.words import Words
from ..document.workspace import workspace_of
from ..errors import AnaphoraError
from ..lang.rewriting import CautiousRewriter, Change
from .edits import ResolvedText, apply
from .entities import Entities

_KINDS = {
    kind.name.lower(): kind
    for kind in (Kind.PERSONAL, Kind.POSSESSIVE, Kind.ARTICLE, Kind.DEMONSTRATIVE)
}
_PLANS = 8
"""For how many sets of options a Doc keeps its plan."""
_RECOGNISED = 2000
"""How many tokens are read to tell the language of a Doc whose vocabulary names none."""


class Replacement(NamedTuple):
    """The changes for one anaphor, which are made together or not at all."""

    start: int
    end: int
    changes: list[Change]
    anaphor: Mention
    antecedents: tuple[Mention, ...]


def resolve_text(
    doc_or_span: Doc | Span,
    *,
    kinds: Collection[str] = ("personal", "possessive", "article"),
    threshold: float = 0.0,
    noun_phrases: bool = False,
) -> ResolvedText:
    """The text with its third-person anaphors replaced, wherever the result is grammatical.

    doc_or_span: a Span is resolved against its whole Doc.
    kinds: any of personal, possessive, article and demonstrative.
    threshold: the least probability of every link between an anaphor and its replacement.
    noun_phrases: whether "the firm" and "Lee" also give way to "Acme" and "Ann Lee".
    """
    is_span = isinstance(doc_or_span, Span)
    view = resolved_view(doc_or_span.doc if isinstance(doc_or_span, Span) else doc_or_span)
    if isinstance(kinds, str) or not set(kinds) <= _KINDS.keys():
        raise AnaphoraError(f"kinds is {kinds!r}, not a list of any of: {', '.join(_KINDS)}.")
    if not isinstance(threshold, Real) or not 0 <= threshold <= 1:
        raise AnaphoraError(f"threshold is {threshold!r}, not a probability from 0 to 1.")
    wanted = {_KINDS[name] for name in kinds} | (
        {Kind.NAME, Kind.NOMINAL} if noun_phrases else set()
    )
    # Plans are kept, so that resolving every sentence of a Doc stays linear.
    plans = workspace_of(view.doc).remember(_plan, lambda: lru_cache(_PLANS)(partial(_plan, view)))
    plan = plans(frozenset(wanted), threshold)
    start, end = 0, len(view.text)
    if is_span:
        start, end = _characters(doc_or_span)
    first = bisect_left(plan, start, key=lambda each: each.start)
    stop = bisect_right(plan, end, key=lambda each: each.start)
    changes = [
        (change, each.anaphor, each.antecedents)
        for each in plan[first:stop]
        if each.end <= end and start <= each.anaphor.start_char < end
        for change in each.changes
    ]
    return apply(view.text, start, end, sorted(changes, key=lambda each: each[0]))


def _characters(span: Doc | Span) -> tuple[int, int]:
    return (span[0].idx, span[-1].idx + len(span[-1])) if len(span) else (0, 0)


def _plan(view: View, kinds: frozenset[Kind], threshold: float) -> list[Replacement]:
    plan = _without_clashes(_replacements(view, kinds, threshold), len(view.text))
    return sorted(plan, key=lambda each: each.start)


def _replacements(view: View, kinds: frozenset[Kind], threshold: float) -> Iterator[Replacement]:
    if not view.mentions:
        return
    rewriter = _rewriter_for(view.doc)(Words(view.doc, view.text))
    entities = Entities(view, rewriter, threshold)
    for row, kind in entities.kinds.items():
        if (Kind.ARTICLE if row in entities.sense else kind) not in kinds:
            continue
        place = entities.places[row]
        if row in entities.sense:
            sources: tuple[int, ...] = (entities.sense[row],)
            changes = rewriter.complete(place, entities.places[sources[0]])
        elif kind != Kind.ARTICLE and (naming := entities.naming(row)):
            sources, changes = naming.sources, rewriter.replace(place, kind, naming.wording)
        else:
            continue
        made = sorted(each for each in changes if view.text[each.start : each.end] != each.text)
        if made:
            antecedents = tuple(view.mentions[source] for source in sources)
            yield Replacement(made[0].start, made[-1].end, made, view.mentions[row], antecedents)


def _without_clashes(replacements: Iterator[Replacement], length: int) -> Iterator[Replacement]:
    """Of two replacements that change the same characters, or insert at one place, the first."""
    # Character n has the slot 2n + 1, and the gap before it the slot 2n.
    taken = bytearray(2 * length + 1)
    for each in replacements:
        slots = [
            range(2 * start + 1, 2 * end) if start < end else range(2 * start, 2 * start + 1)
            for start, end, _ in each.changes
        ]
        if not any(taken[slot] for own in slots for slot in own):
            for own in slots:
                taken[own.start : own.stop] = b"\1" * len(own)
            yield each


def _rewriter_for(doc: Doc) -> type[CautiousRewriter]:
    code = doc.lang_ or next((code for code in lang.CODES if _reads_as(doc, code)), "")
    return lang.get_language(code).rewriter()


def _reads_as(doc: Doc, code: str) -> bool:
    """For a Doc that was loaded into a bare `Vocab()`, which has forgotten its language."""
    tokens = doc[:_RECOGNISED]
    sample = Doc(get_lang_class(code)().vocab, words=[token.text for token in tokens])
    return bool(lang.get_rules(code).recognises(Tokens([sample]))[0])
