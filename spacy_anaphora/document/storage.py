"""The layout of our annotation in `doc.spans`, for predictions and gold data alike.

Only the storage modules know it; see docs/reference/api.md. Nothing essential is kept as a number,
a `Span.id` or in `attrs`, because joining Docs or a trip through JSON spoils or drops those: one
mention points to another by repeating its range.
"""

import json
from typing import Any, cast, get_args

import numpy as np
from spacy.tokens import Doc

from ..errors import AnaphoraError
from .annotation import Candidates, Coverage, Ints, Kind, Mentions, Relation, Resolution, order_key
from .ranges import Ranges, RangeWriter, read_ranges

VERSION = 1

_FORMAT = "anaphora_format"
_MENTIONS = "anaphora_mentions"
_HEADS = "anaphora_heads"
_COORDINATIONS = "anaphora_coordinations"
_CLUSTERS = "anaphora_clusters"
_ANAPHORS = "anaphora_link_anaphors"
_ANTECEDENTS = "anaphora_link_antecedents"
_CALIBRATION = "anaphora_calibration"
KEYS = (_FORMAT, _MENTIONS, _HEADS, _COORDINATIONS, _CLUSTERS, _ANAPHORS, _ANTECEDENTS)
# These describe one resolution. A Doc may lack them; see entity_storage.py.
ENTITY_KEYS = ("anaphora_names", "anaphora_name_mentions", "anaphora_quotes", "anaphora_speakers")
# How the annotated text was read, if not as it stands; see cleaned_parse.py.
CLEANED_KEY = "anaphora_cleaned"
# Only a Doc with dropped subjects has these; see zero_storage.py.
ZERO_KEYS = ("anaphora_zeros", "anaphora_zero_antecedents", "anaphora_other_verbs")

_KIND_LABELS = [kind.name.lower() + flag for kind in Kind for flag in ("", ":anaphor")]
_RELATION_LABELS = [relation.name.lower() for relation in Relation]
_HEAD_LABELS = ["", "unknown"]
# Labels are interned for good, so a probability is kept to three decimals.
_PROBABILITY_STEPS = 1000


def write_mentions(
    doc: Doc,
    mentions: Mentions,
    candidates: Candidates | None = None,
    *,
    coverage: Coverage = "all",
    meta: dict[str, Any] | None = None,
    writer: RangeWriter | None = None,
) -> None:
    """Replace the whole annotation. `meta` is plain data that describes a gold document."""
    writer = writer or RangeWriter(doc)
    mark = _unlabelled(writer.token_start[:1], writer.token_end[:1], f"{VERSION}:{coverage}")
    kinds = mentions.kind * 2 + mentions.is_anaphor
    unknown = mentions.head_start < 0
    heads = Ranges(
        np.where(unknown, mentions.start, mentions.head_start),
        np.where(unknown, mentions.end, mentions.head_end),
        unknown.astype(int),
        _HEAD_LABELS,
    )
    owners = np.where(mentions.coordination < 0, np.arange(len(mentions)), mentions.coordination)
    groups = [
        writer.group(_FORMAT, mark, meta),
        writer.group(_MENTIONS, Ranges(mentions.start, mentions.end, kinds, _KIND_LABELS)),
        writer.group(_HEADS, heads),
        writer.group(_COORDINATIONS, pointers_to(mentions, owners), _pack(candidates)),
    ]
    for key in (*KEYS, *ENTITY_KEYS, *ZERO_KEYS, CLEANED_KEY, _CALIBRATION):
        doc.spans.data.pop(key, None)
    doc.spans.update({group.name: group for group in groups})


def write_resolution(
    doc: Doc,
    mentions: Mentions,
    resolution: Resolution,
    ranked: Candidates | None = None,
    *,
    writer: RangeWriter | None = None,
) -> None:
    """Replace the clusters and links of the stored `mentions`, and their candidates' ranking."""
    writer = writer or RangeWriter(doc)
    anaphors, antecedents = resolution.anaphor, resolution.antecedent
    steps, step = np.unique(
        np.rint(resolution.probability * _PROBABILITY_STEPS).astype(int), return_inverse=True
    )
    probabilities = [str(n / _PROBABILITY_STEPS) for n in steps.tolist()]
    sources = Ranges(
        mentions.start[anaphors], mentions.end[anaphors], resolution.relation, _RELATION_LABELS
    )
    targets = Ranges(mentions.start[antecedents], mentions.end[antecedents], step, probabilities)
    attrs = {}
    if ranked is not None and ranked.probability is not None:
        attrs["probability"] = ranked.probability.astype("<f4").tobytes()
    groups = [
        writer.group(_CLUSTERS, pointers_to(mentions, resolution.cluster), attrs),
        writer.group(_ANAPHORS, sources),
        writer.group(_ANTECEDENTS, targets),
    ]
    if resolution.calibration and len(anaphors):
        label = json.dumps(resolution.calibration, ensure_ascii=False)
        mark = _unlabelled(sources.start[:1], sources.end[:1], label)
        groups.append(writer.group(_CALIBRATION, mark))
    for key in (*ENTITY_KEYS, _CALIBRATION):
        doc.spans.data.pop(key, None)
    doc.spans.update({group.name: group for group in groups})


def has_annotation(doc: Doc) -> bool:
    return any(key in doc.spans for key in KEYS)


def has_resolution(doc: Doc) -> bool:
    return _CLUSTERS in doc.spans


def read_coverage(doc: Doc) -> Coverage:
    """The narrowest coverage among the Docs that were joined into this one."""
    found = {"all"}
    for label in read_group(doc, _FORMAT).labels:
        version, _, coverage = label.partition(":")
        if version.isdecimal() and int(version) > VERSION:
            raise AnaphoraError(
                f"This Doc holds anaphora annotation in format {version}, and this release reads "
                f"up to format {VERSION}. Upgrade spacy_anaphora."
            )
        if not version.isdecimal() or coverage not in get_args(Coverage):
            raise damaged(f"{_FORMAT} has the label {label!r}")
        found.add(coverage)
    return cast(Coverage, max(found, key=get_args(Coverage).index))


def read_meta(doc: Doc) -> dict[str, Any]:
    return dict(doc.spans[_FORMAT].attrs) if _FORMAT in doc.spans else {}


def update_meta(doc: Doc, **values: Any) -> None:
    """Of a Doc that has annotation, which stays as it is."""
    doc.spans[_FORMAT].attrs.update(values)


def read_mentions(doc: Doc) -> Mentions | None:
    if _MENTIONS not in doc.spans:
        return None
    read_coverage(doc)  # refuses a newer format before anything is misread
    ranges = read_group(doc, _MENTIONS)
    if (np.diff(order_key(ranges.start, ranges.end)) <= 0).any():
        raise damaged(f"{_MENTIONS} is not in text order")
    count = len(ranges.start)
    kinds = decode_labels(ranges, _KIND_LABELS)
    heads = read_group(doc, _HEADS, count)
    unknown = decode_labels(heads, _HEAD_LABELS) == 1
    mentions = Mentions(
        start=ranges.start,
        end=ranges.end,
        head_start=np.where(unknown, -1, heads.start),
        head_end=np.where(unknown, -1, heads.end),
        kind=kinds // 2,
        is_anaphor=kinds % 2 == 1,
        coordination=np.empty(count, dtype=np.int64),
    )
    owners = follow(mentions, read_group(doc, _COORDINATIONS, count))
    mentions.coordination[:] = np.where(owners == np.arange(count), -1, owners)
    return mentions


def read_candidates(doc: Doc) -> Candidates | None:
    """None if there never were any, or if they were lost with the groups' `attrs`."""
    attrs = doc.spans[_COORDINATIONS].attrs if _COORDINATIONS in doc.spans else {}
    if "candidates" not in attrs:
        return None
    counts = np.frombuffer(attrs["counts"], dtype="<i4")
    ranking = doc.spans[_CLUSTERS].attrs.get("probability") if has_resolution(doc) else None
    return Candidates(
        anaphor=np.repeat(np.arange(len(counts)), counts),
        candidate=np.frombuffer(attrs["candidates"], dtype="<i4").astype(np.int64),
        probability=None if ranking is None else np.frombuffer(ranking, dtype="<f4"),
    )


def read_resolution(doc: Doc, mentions: Mentions) -> Resolution | None:
    if not has_resolution(doc):
        return None
    sources = read_group(doc, _ANAPHORS)
    targets = read_group(doc, _ANTECEDENTS, len(sources.start))
    return Resolution(
        cluster=follow(mentions, read_group(doc, _CLUSTERS, len(mentions))),
        anaphor=follow(mentions, sources),
        antecedent=follow(mentions, targets),
        relation=decode_labels(sources, _RELATION_LABELS),
        probability=np.array([float(label) for label in targets.labels])[targets.label],
        calibration=_read_calibration(doc),
    )


def _read_calibration(doc: Doc) -> dict[str, float]:
    """None holds for Docs that were joined from pipelines with different ones."""
    labels = read_group(doc, _CALIBRATION).labels if _CALIBRATION in doc.spans else ()
    try:
        weights = json.loads(labels[0]) if len(labels) == 1 else {}
        return {name: float(weight) for name, weight in weights.items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise damaged(f"{_CALIBRATION} has the label {labels[0]!r}") from error


def _unlabelled(start: Ints, end: Ints, label: str = "") -> Ranges:
    return Ranges(start, end, np.zeros(len(start), dtype=int), [label])


def pointers_to(mentions: Mentions, rows: Ints) -> Ranges:
    return _unlabelled(mentions.start[rows], mentions.end[rows])


def _pack(candidates: Candidates | None) -> dict[str, bytes]:
    if candidates is None:
        return {}
    return {
        "counts": np.bincount(candidates.anaphor).astype("<i4").tobytes(),
        "candidates": candidates.candidate.astype("<i4").tobytes(),
    }


def read_group(doc: Doc, key: str, count: int | None = None) -> Ranges:
    if key not in doc.spans:
        raise damaged(f"{key} is missing")
    if count is not None and len(doc.spans[key]) != count:
        raise damaged(f"{key} has {len(doc.spans[key])} entries instead of {count}")
    return read_ranges(doc, key)


def decode_labels(ranges: Ranges, known: list[str]) -> Ints:
    for label in set(ranges.labels) - set(known):
        raise damaged(f"the label {label!r} is unknown to this release")
    return np.array([known.index(label) for label in ranges.labels], dtype=np.int64)[ranges.label]


def follow(mentions: Mentions, pointers: Ranges) -> Ints:
    rows = mentions.find(pointers.start, pointers.end)
    if (rows < 0).any():
        raise damaged("an entry points to a range that is no mention")
    return rows


def damaged(cause: str) -> AnaphoraError:
    return AnaphoraError(
        f"The anaphora annotation in doc.spans is inconsistent: {cause}. Its groups were edited, "
        "or Docs from different stages were joined. Run the components on the Doc again, "
        "starting with anaphor_detector."
    )
