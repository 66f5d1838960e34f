"""The layout of dropped subjects ("zeros") in `doc.spans`.

They have no characters of their own, so each is kept on its verb, apart from the mentions. A Doc
that has none lacks these groups.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.tokens import Doc

from .annotation import Floats, Ints, Mentions
from .ranges import Ranges, RangeWriter
from .storage import ZERO_KEYS, damaged, follow, read_group

NUMBERS = ("unknown", "singular", "plural")

_VERBS, _ANTECEDENTS, _OTHER_VERBS = ZERO_KEYS
_NONE, _UNJUDGED, _MENTION, _ZERO = _TARGETS = ("none", "unjudged", "mention", "zero")


@dataclass(frozen=True, slots=True)
class StoredZero:
    """`start` and `end` are the verb's characters. 0 is an unknown `person` or `number`."""

    start: int
    end: int
    person: int
    number: int
    antecedents: tuple[int, ...] = ()
    """Rows of mentions. Several are a split antecedent."""
    probability: float = 0.0
    earlier: int = -1
    """If no mention names its entity: the place in the list of another zero that stands for it."""
    is_judged: bool = True
    """False where gold data does not say what it stands for."""


@dataclass(frozen=True)
class Zeros:
    """Those of one Doc, in text order."""

    all: Sequence[StoredZero] = ()
    other_verbs: Sequence[tuple[int, int]] = ()
    """In gold data, the finite verbs that were judged to have no dropped subject."""
    ranked: Floats | None = None
    """The probability of each pair that the ranker scored with the zeros among the mentions."""

    def unlinked(self) -> "Zeros":
        return Zeros([StoredZero(z.start, z.end, z.person, z.number) for z in self.all])

    def moved(self, start: Ints, end: Ints) -> "Zeros":
        """With other characters for each verb."""
        places = zip(self.all, start.tolist(), end.tolist(), strict=True)
        return replace(self, all=[replace(z, start=a, end=b) for z, a, b in places])

    @property
    def ranges(self) -> tuple[Ints, Ints]:
        return as_columns([(each.start, each.end) for each in self.all])


def write_zeros(
    doc: Doc, mentions: Mentions, zeros: Zeros, *, writer: RangeWriter | None = None
) -> None:
    """Add to the mentions that were written. There is an entry for each zero and antecedent."""
    if not zeros.all and not zeros.other_verbs:
        return
    verbs, targets = [], []
    for zero in zeros.all:
        if zero.antecedents:
            own = [(mentions.start[r], mentions.end[r], _MENTION) for r in zero.antecedents]
        elif zero.earlier >= 0:
            own = [(zeros.all[zero.earlier].start, zeros.all[zero.earlier].end, _ZERO)]
        else:
            own = [(zero.start, zero.end, _NONE if zero.is_judged else _UNJUDGED)]
        verbs += [(zero.start, zero.end, f"{zero.person}:{NUMBERS[zero.number]}")] * len(own)
        targets += [(a, b, f"{kind}:{round(zero.probability, 3)}") for a, b, kind in own]
    writer = writer or RangeWriter(doc)
    attrs = {} if zeros.ranked is None else {"probability": zeros.ranked.astype("<f4").tobytes()}
    doc.spans[_VERBS] = writer.group(_VERBS, _ranges(verbs))
    doc.spans[_ANTECEDENTS] = writer.group(_ANTECEDENTS, _ranges(targets), attrs)
    if zeros.other_verbs:
        others = _ranges([(*verb, "") for verb in zeros.other_verbs])
        doc.spans[_OTHER_VERBS] = writer.group(_OTHER_VERBS, others)


def has_zeros(doc: Doc) -> bool:
    return _VERBS in doc.spans


def read_zeros(doc: Doc, mentions: Mentions) -> Zeros:
    if not has_zeros(doc):
        return Zeros()
    verbs = read_group(doc, _VERBS)
    targets = read_group(doc, _ANTECEDENTS, len(verbs.start))
    agreements = [_read_agreement(label) for label in verbs.labels]
    links = [_read_link(label) for label in targets.labels]
    is_mention = np.array([kind == _MENTION for kind, _ in links], dtype=bool)[targets.label]
    rows = np.full(len(is_mention), -1)
    pointers = replace(targets, start=targets.start[is_mention], end=targets.end[is_mention])
    rows[is_mention] = follow(mentions, pointers)
    places = {start: n for n, start in enumerate(dict.fromkeys(verbs.start.tolist()))}
    found: dict[int, StoredZero] = {}
    columns = (verbs.start, verbs.end, verbs.label, targets.start, targets.label, rows)
    for start, end, agreement, target, link, row in np.stack(columns, axis=1).tolist():
        kind, probability = links[link]
        if kind == _ZERO and target not in places:
            raise damaged("an entry points to a range that is no dropped subject")
        known = found[start].antecedents if start in found else ()
        person, number = agreements[agreement]
        found[start] = StoredZero(
            start,
            end,
            person,
            number,
            antecedents=(*known, row) if row >= 0 else (),
            probability=probability,
            earlier=places[target] if kind == _ZERO else -1,
            is_judged=kind != _UNJUDGED,
        )
    others: list[tuple[int, int]] = []
    if _OTHER_VERBS in doc.spans:
        group = read_group(doc, _OTHER_VERBS)
        others = list(zip(group.start.tolist(), group.end.tolist(), strict=True))
    ranked = doc.spans[_ANTECEDENTS].attrs.get("probability")
    probabilities = None if ranked is None else np.frombuffer(ranked, dtype="<f4")
    return Zeros(list(found.values()), others, probabilities)


def _read_agreement(label: str) -> tuple[int, int]:
    person, _, number = label.partition(":")
    if person not in ("0", "1", "2", "3") or number not in NUMBERS:
        raise damaged(f"the label {label!r} is unknown to this release")
    return int(person), NUMBERS.index(number)


def _read_link(label: str) -> tuple[str, float]:
    kind, _, probability = label.partition(":")
    if kind not in _TARGETS or not probability.replace(".", "", 1).isdecimal():
        raise damaged(f"the label {label!r} is unknown to this release")
    return kind, float(probability)


def _ranges(entries: Sequence[tuple[int, int, str]]) -> Ranges:
    labels = {label: n for n, label in enumerate(dict.fromkeys(each[2] for each in entries))}
    label = np.array([labels[each[2]] for each in entries], dtype=np.int64)
    return Ranges(*as_columns([each[:2] for each in entries]), label, list(labels))


def as_columns(ranges: Sequence[tuple[int, int]]) -> tuple[Ints, Ints]:
    start, end = np.array(ranges, dtype=np.int64).reshape(-1, 2).T
    return start, end
