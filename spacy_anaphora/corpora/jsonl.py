"""The simple JSONL: a text and its clusters as character offsets. It holds all of a record.

What fastcoref writes and reads for raw text is this format too, and so is what `to_dict` gives.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..document.annotation import Relation
from ..document.record import DroppedSubject, Range, Record, text_order
from ..document.zero_storage import NUMBERS
from .builder import RecordBuilder, quote
from .json_files import Entry, dump_line, read_entries, starts_as_json
from .report import Report

VERSION = 1

_KEYS = frozenset(
    "version id doc_key text clusters clusters_strings references heads tokens sentences "
    "coverage zeros other_verbs".split()
)
_PREDICTION_KEYS = frozenset("resolved main_mentions entities quotes mentions links meta".split())
_RELATIONS = {r.name.lower(): r for r in Relation if r != Relation.IDENTITY}


def recognise(path: Path, head: str) -> bool:
    return starts_as_json(head) and '"clusters"' in head


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    ignored: set[str] = set()
    for entry in read_entries(path, report):
        yield read_entry(entry, report)
        known = _KEYS | _PREDICTION_KEYS if _is_prediction(entry) else _KEYS
        for key in sorted(entry.values.keys() - known - ignored):
            ignored.add(key)
            report.note("ignored key", path, entry.line, repr(key))


def read_entry(entry: Entry, report: Report) -> Record:
    values, line = entry.values, entry.line
    version = values.get("version", VERSION)
    if type(version) not in (int, float) or version % 1 or version < 1:
        raise entry.error(f'"version" is {version!r}, and not a number such as {VERSION}.')
    if version > VERSION:
        raise entry.error(
            f"the format version is {version!r}, and this release reads up to {VERSION}. "
            "Upgrade spacy_anaphora."
        )
    if "text" not in values and values.keys() & {"sentences", "tokens"}:
        raise entry.error(
            'there are words but no "text". For offsets in tokens, name the format e2e.'
        )
    text = entry.string(entry.required("text"), "text")
    clusters = read_clusters(entry, "clusters", report)
    _check_strings(entry, text, clusters)
    _note_cut_words(entry, text, clusters, report)
    builder = RecordBuilder(entry.id(), text, path=entry.path, report=report)
    for chain, cluster in enumerate(clusters):
        for span in cluster:
            builder.add_mention(chain, span, line=line)
    mentions = {span for cluster in clusters for span in cluster}
    for item in _references(entry):
        if not isinstance(item, dict) or str(item.get("relation")) not in _RELATIONS:
            raise entry.error(f'each reference needs a "relation": {", ".join(_RELATIONS)}.')
        anaphor = entry.pair(item.get("anaphor"), "anaphor")
        listed = entry.items(item.get("antecedents"), "antecedents")
        antecedents = [entry.pair(span, "antecedents") for span in listed]
        builder.add_reference(anaphor, antecedents, _RELATIONS[item["relation"]], line=line)
        mentions.update([anaphor, *antecedents])
    for item in entry.optional_items("heads"):
        if not isinstance(item, list) or len(item) != 2:
            raise entry.error('each of "heads" is [[start, end], [head start, head end]].')
        span, head = (entry.pair(part, "heads") for part in item)
        if span in mentions:
            builder.set_head(span, head, line=line)
        else:
            report.add("head of no mention", entry.path, line, str(list(span)))
    _add_zeros(entry, builder, {span for cluster in clusters for span in cluster})
    return builder.build(
        other_verbs=_segments(entry, "other_verbs", text),
        tokens=_segments(entry, "tokens", text),
        sentences=_segments(entry, "sentences", text),
        coverage=values.get("coverage") or "all",
        line=line,
    )


def _add_zeros(entry: Entry, builder: RecordBuilder, clustered: set[Range]) -> None:
    """An antecedent that is in no cluster, and is no earlier verb, becomes a cluster of one."""
    verbs = set()
    for item in entry.optional_items("zeros"):
        if not isinstance(item, dict):
            raise entry.error('each of "zeros" is an object with a "verb".')
        person, number = item.get("person", 0), item.get("number", NUMBERS[0])
        if person not in (0, 1, 2, 3) or number not in NUMBERS:
            raise entry.error('a zero\'s "person" is 1, 2 or 3; its "number" singular or plural.')
        listed = entry.items(item.get("antecedents", []), "antecedents")
        spans = [entry.pair(span, "antecedents") for span in listed]
        antecedent = spans[0] if len(spans) == 1 else None
        if antecedent and antecedent not in clustered and antecedent not in verbs:
            clustered.add(antecedent)
            antecedent = builder.add_mention(antecedent, antecedent, line=entry.line)
        verbs.add(verb := entry.pair(item.get("verb"), "verb"))
        is_judged = item.get("judged") is not False and len(spans) < 2
        zero = DroppedSubject(verb, antecedent, is_judged, int(person), NUMBERS.index(number))
        builder.add_zero(zero, line=entry.line)


def read_clusters(entry: Entry, key: str, report: Report) -> list[list[Range]]:
    """fastcoref writes null for a mention that it cannot place in the text."""
    clusters: list[list[Range]] = []
    for listed in entry.items(entry.required(key), key):
        mentions = entry.items(listed, key)
        placed = [entry.pair(span, key) for span in mentions if span not in (None, [None, None])]
        for _ in range(len(mentions) - len(placed)):
            report.add("null mention", entry.path, entry.line, f"in cluster {len(clusters) + 1}")
        clusters.append(placed)
    return clusters


def write(records: Iterable[Record], *, lang: str, report: Report) -> str:
    return "".join(dump_line(_values(record)) for record in records)


def _values(record: Record) -> dict[str, Any]:
    optional = {
        "references": [
            {
                "anaphor": r.anaphor,
                "antecedents": r.antecedents,
                "relation": r.relation.name.lower(),
            }
            for r in record.references
        ],
        "heads": sorted(record.heads.items(), key=lambda item: text_order(item[0])),
        "tokens": record.tokens,
        "sentences": record.sentences,
        "zeros": [
            {
                "verb": zero.verb,
                "person": zero.person,
                "number": NUMBERS[zero.number],
                "antecedents": [zero.antecedent] if zero.antecedent else [],
                **({} if zero.is_judged else {"judged": False}),
            }
            for zero in record.zeros
        ],
        "other_verbs": record.other_verbs,
    }
    return {
        "version": VERSION,
        "id": record.id,
        "coverage": record.coverage,
        "clusters": record.clusters,
        "text": record.text,
        **{key: value for key, value in optional.items() if value},
    }


def _is_prediction(entry: Entry) -> bool:
    return "main_mentions" in entry.values


def _references(entry: Entry) -> list[Any]:
    if not _is_prediction(entry):
        return entry.optional_items("references")
    links = entry.optional_items("links")
    return [x for x in links if not isinstance(x, dict) or x.get("relation") != "identity"]


def _check_strings(entry: Entry, text: str, clusters: list[list[Range]]) -> None:
    """fastcoref lists the words of each mention, which shows whether the offsets are right."""
    key = "clusters_strings"
    if entry.values.get(key) is None:
        return
    listed = [
        [x for x in entry.items(own, key) if x is not None] for own in entry.optional_items(key)
    ]
    if listed != [[text[a:b] for a, b in spans] for spans in clusters]:
        raise entry.error('the text at the offsets of "clusters" is not "clusters_strings".')


def _note_cut_words(entry: Entry, text: str, clusters: list[list[Range]], report: Report) -> None:
    """Allowed, but mostly a sign that offsets count bytes or tokens, or that the text changed."""
    spans = [span for cluster in clusters for span in cluster]
    cut = [
        span
        for span in spans
        if any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalpha() for edge in span)
    ]
    # What we write has a version, and cuts some words rightly: the "o" of "do gato".
    if len(cut) > (max(2, len(spans) / 2) if "version" in entry.values else 0):
        detail = f"{quote(text, cut[0])}; do the offsets count characters?"
        report.note("mention that cuts a word", entry.path, entry.line, detail)


def _segments(entry: Entry, key: str, text: str) -> list[Range]:
    items = entry.optional_items(key)
    first = items[0] if items else None
    if isinstance(first, list) and first:
        first = first[0]
    if isinstance(first, str):
        if "version" in entry.values or "clusters_strings" in entry.values:
            return []
        raise entry.error(
            f'with both "text" and words in "{key}", the offsets could count characters or '
            'tokens. For characters add "version": 1; for tokens name the format e2e.'
        )
    spans, position = [entry.pair(item, key) for item in items], 0
    for start, end in spans:
        if not position <= start < end <= len(text):
            raise entry.error(f'[{start}, {end}] in "{key}" is out of order or outside the text.')
        position = end
    return spans
