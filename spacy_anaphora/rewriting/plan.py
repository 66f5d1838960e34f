"""Every replacement that can be made in a Doc, however doubtful. Each range takes its share."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from numbers import Real
from typing import Any

from spacy.tokens import Doc
from spacy.util import get_lang_class

from .. import lang
from ..document.annotation import Kind
from ..document.cleaned import CleanedView, readable
from ..document.results import Mention
from ..document.tokens import Tokens
from ..document.view import View
from ..document.words import Place, Words
from ..document.workspace import workspace_of
from ..document.zero_storage import StoredZero
from ..errors import AnaphoraError
from ..lang.rewriting import CautiousRewriter, Change, Wording
from .edits import Replacement
from .entities import Entities
from .turns import Turns

KINDS = ("personal", "possessive", "article")
THRESHOLD = 0.7
STYLES = ("replace", "annotate")

_KINDS = {name: Kind[name.upper()] for name in (*KINDS, "demonstrative")}
_KINDS["zero"] = _ZERO = Kind.UNKNOWN
"""A dropped subject is no mention, and so has no Kind."""
_PHRASES = (Kind.NAME, Kind.NOMINAL)
_PLANS = 8
"""For how many sets of options a Doc keeps its plan."""
_RECOGNISED = 2000
"""How many tokens are read to tell the language of a Doc whose vocabulary names none."""


@dataclass(frozen=True)
class Options:
    """What `resolve_text` takes, checked."""

    kinds: Collection[str] = KINDS
    threshold: float = THRESHOLD
    noun_phrases: bool = False
    style: str = "replace"

    def __post_init__(self) -> None:
        kinds, threshold = self.kinds, self.threshold
        if isinstance(kinds, str) or not set(kinds) <= _KINDS.keys():
            raise AnaphoraError(f"kinds is {kinds!r}, not a list of any of: {', '.join(_KINDS)}.")
        if not isinstance(threshold, Real) or not 0 <= threshold <= 1:
            raise AnaphoraError(f"threshold is {threshold!r}, not a probability from 0 to 1.")
        if self.style not in STYLES:
            raise AnaphoraError(f"style is {self.style!r}, not one of: {', '.join(STYLES)}.")

    def changed(self, changes: Mapping[str, Any]) -> "Options":
        known = [each.name for each in fields(self)]
        for name in changes.keys() - known:
            raise AnaphoraError(f"There is no option {name!r}. The options: {', '.join(known)}.")
        return replace(self, **changes)

    @property
    def wanted(self) -> frozenset[Kind]:
        return frozenset(
            [*map(_KINDS.__getitem__, self.kinds), *_PHRASES * bool(self.noun_phrases)]
        )


@dataclass(frozen=True)
class Plan:
    replacements: Sequence[Replacement] = ()
    """In the order of their anaphors."""
    names: Collection[int] = ()
    """The rows of the linked mentions that are names."""
    descriptions: Collection[int] = ()
    """And of those that are other noun phrases."""
    split: Mapping[int, list[int]] = field(default_factory=dict)
    """The antecedents of each mention that has several."""

    def within(self, start: int, end: int, threshold: float) -> list[Replacement]:
        """Those that are probable enough, and change nothing outside these characters."""
        first, stop = (
            bisect_left(self.replacements, at, key=lambda each: each.anaphor.start_char)
            for at in (start, end)
        )
        return [
            each
            for each in self.replacements[first:stop]
            if each.probability >= threshold
            and start <= each.changes[0].start <= each.changes[-1].end <= end
        ]


def plan_for(view: View, options: Options) -> Plan:
    """Plans are kept, so that resolving every sentence of a Doc stays linear."""
    plans = workspace_of(view.doc).remember(Plan, lambda: lru_cache(_PLANS)(partial(_plan, view)))
    return plans(options.wanted, options.style)


def _plan(view: View, kinds: frozenset[Kind], style: str) -> Plan:
    if not view.mentions:
        return Plan()
    assert view.resolution is not None
    clean = readable(view.doc)
    words = Words(clean.doc, clean.text)
    places = [words.place(*clean.to_clean(m.start_char, m.end_char)) for m in view.mentions]
    zeros = [z for z in view.stored_zeros.all if _ZERO in kinds and z.antecedents]
    subjects = [row for zero in zeros for row in zero.antecedents]
    rewriter = _rewriter_for(view.doc)(words)
    entities = Entities(view.resolution, places, rewriter, Turns(view), subjects)
    replacements = [
        *_subjects(view, entities, zeros, style),
        *_replacements(view, entities, kinds - {_ZERO}, style),
    ]
    found = entities.kinds.items()
    return Plan(
        sorted(replacements, key=lambda each: each.anaphor.start_char),
        {row for row, kind in found if kind == Kind.NAME},
        {row for row, kind in found if kind in (Kind.NOMINAL, Kind.COORDINATION)},
        entities.split,
    )


def _replacements(
    view: View, entities: Entities, kinds: frozenset[Kind], style: str
) -> Iterator[Replacement]:
    rewriter, clean = entities.rewriter, readable(view.doc)
    for row, kind in entities.kinds.items():
        if (Kind.ARTICLE if row in entities.sense else kind) not in kinds:
            continue
        place = entities.places[row]
        if row in entities.sense:
            naming = entities.completion(row)
            changes = rewriter.complete(place, entities.places[naming.sources[0]])
            parts = tuple(each.text.strip() for each in changes)
            if style == "annotate":
                changes = [_note(each.end, each.text.strip()) for each in changes]
        elif kind != Kind.ARTICLE and (found := entities.naming(row)):
            naming, parts = found, found.wording.parts
            if style == "annotate":
                changes = _annotate(rewriter, place, kind, naming.wording)
            else:
                changes = rewriter.replace(place, kind, naming.wording)
        else:
            continue
        if made := _in_original(clean, changes):
            yield Replacement(
                changes=made,
                anaphor=view.mentions[row],
                antecedents=tuple(view.mentions[source] for source in naming.sources),
                probability=entities.probability(
                    evidence := entities.evidence(row, naming), naming
                ),
                evidence=evidence,
                parts=tuple(map(clean.spell, parts)),
            )


def _subjects(
    view: View, entities: Entities, zeros: Sequence[StoredZero], style: str
) -> Iterator[Replacement]:
    """The anaphor of each is its verb, and the row in its evidence that of its antecedent."""
    rewriter, clean = entities.rewriter, readable(view.doc)
    for zero in zeros:
        place = zero.start, zero.end
        verb = rewriter.words.place(*clean.to_clean(*place)).first
        naming = entities.subject(zero, verb) if verb and zero.person not in (1, 2) else None
        if naming is None or not (changes := rewriter.write_subject(verb, naming.wording)):
            continue
        at, capital = changes[0].start, []
        if style == "annotate":
            note = f"[{rewriter.joined(naming.wording.parts)}]"
            changes = [Change(at, at, f" {note}" if at > verb.start else f"{note} ")]
        elif at <= verb.start and not clean.text[at : verb.end].isupper():
            capital = _in_original(clean, [Change(at, at + 1, clean.text[at].lower())])
        evidence = entities.evidence(zero.antecedents[0], naming, verb)
        evidence = evidence._replace(first_link=zero.probability)
        if made := _in_original(clean, changes):
            yield Replacement(
                changes=made,
                anaphor=Mention(
                    view.text[slice(*place)], *place, "zero", True, (), view.doc, place
                ),
                antecedents=tuple(view.mentions[source] for source in naming.sources),
                probability=entities.probability(evidence, naming),
                evidence=evidence,
                parts=tuple(map(clean.spell, naming.wording.parts)),
                capital=capital[0] if capital else None,
            )


def _in_original(clean: CleanedView, changes: Sequence[Change]) -> list[Change]:
    """They were planned on the cleaned view. If one would touch code or markup, none is made."""
    real = [each for each in changes if clean.text[each.start : each.end] != each.text]
    moved = [clean.edit(*each) for each in sorted(real)]
    return [Change(*each) for each in moved if each] if all(moved) else []


def _annotate(rewriter: CautiousRewriter, place: Place, kind: Kind, said: Wording) -> list[Change]:
    """A note needs no grammar, so it also goes where a pronoun could not be replaced."""
    if kind in _PHRASES:
        ends = [each.end for each in rewriter.replace(place, kind, said)]
    else:
        ends = [word.end] if (word := rewriter.annotation_place(place, kind)) else []
    return [_note(end, rewriter.joined(said.parts)) for end in ends]


def _note(at: int, words: str) -> Change:
    return Change(at, at, f" [{words}]")


def _rewriter_for(doc: Doc) -> type[CautiousRewriter]:
    code = doc.lang_ or max(("", *lang.CODES), key=partial(_likeness, doc))
    return lang.get_language(code).rewriter()


def _likeness(doc: Doc, code: str) -> int:
    """For a Doc that was loaded into a bare `Vocab()`, which has forgotten its language."""
    if not code:
        return 0
    sample = Doc(get_lang_class(code)().vocab, words=[token.text for token in doc[:_RECOGNISED]])
    is_read = lang.get_rules(code).recognises(Tokens([sample]))[0]
    return 1 + sum(token.is_stop for token in sample) if is_read else 0
