"""Records as spaCy Docs, and Docs, gold or predicted, as records."""

import re
from bisect import bisect_left, bisect_right
from functools import cache
from itertools import pairwise
from typing import Any, cast

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Kind, Mentions, Relation, Resolution
from ..document.record import DroppedSubject, Range, Record, Reference, text_order
from ..document.zero_storage import StoredZero, Zeros, read_zeros, write_zeros
from ..errors import AnaphoraError

_RUNS = re.compile(r"\s+|\S+")


@cache
def blank_pipeline(lang: str) -> Language:
    """spaCy's tokenizer for a language, and nothing else. It is shared, so add no pipe to it."""
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise AnaphoraError(
            f"spaCy has no tokenizer for the language {lang!r}. Give a code such as en or pt, "
            f"or xx for any language. ({str(error).splitlines()[0]})"
        ) from error


def record_to_doc(record: Record, nlp: Language) -> Doc:
    """A gold Doc with exactly the record's text: in its tokens, or else in those of `nlp`."""
    doc = _from_tokens(record, nlp) if record.tokens else nlp.tokenizer(record.text)
    if doc.text != record.text:
        raise AnaphoraError(
            f"The tokens of {record.id!r} do not spell its text, so the offsets of its mentions "
            "would be wrong. Use a tokenizer that keeps the text as it is."
        )
    _mark_sentences(doc, record.sentences)

    clusters = [sorted(cluster, key=text_order) for cluster in record.clusters]
    first = {span: cluster[0] for cluster in clusters for span in cluster}
    links: dict[Range, tuple[tuple[Range, ...], Relation]] = {
        span: ((previous,), Relation.IDENTITY)
        for cluster in clusters
        for previous, span in pairwise(cluster)
    }
    links |= {r.anaphor: (r.antecedents, r.relation) for r in record.references}
    linked = set(record.linked)
    spans = sorted(first.keys() | linked, key=text_order)
    row = {span: i for i, span in enumerate(spans)}

    bounds = np.array(spans, dtype=np.int64).reshape(-1, 2)
    heads = np.array([record.heads.get(s, (-1, -1)) for s in spans], dtype=np.int64).reshape(-1, 2)
    mentions = Mentions(
        start=bounds[:, 0],
        end=bounds[:, 1],
        head_start=heads[:, 0],
        head_end=heads[:, 1],
        kind=np.full(len(spans), Kind.UNKNOWN.value),
        is_anaphor=np.array([span in links for span in spans], dtype=bool),
        coordination=np.full(len(spans), -1),
    )
    triples = sorted(
        (row[span], row[antecedent], relation.value)
        for span, (antecedents, relation) in links.items()
        for antecedent in antecedents
    )
    anaphor, antecedent, relation = np.array(triples, dtype=np.int64).reshape(-1, 3).T
    cluster = np.array([row[first.get(span, span)] for span in spans], dtype=np.int64)
    # The end of a link is a mention too, so those that were annotated as singletons are listed.
    singletons = [row[c[0]] for c in clusters if len(c) == 1 and c[0] in linked]
    meta = {"id": record.id, "linked_singletons": singletons}
    storage.write_mentions(doc, mentions, coverage=record.coverage, meta=meta)
    resolution = Resolution(cluster, anaphor, antecedent, relation, np.ones(len(triples)))
    storage.write_resolution(doc, mentions, resolution)
    write_zeros(doc, mentions, _stored_zeros(record, row))
    return doc


def _stored_zeros(record: Record, row: dict[Range, int]) -> Zeros:
    places = {zero.verb: n for n, zero in enumerate(record.zeros)}
    stored = []
    for zero in record.zeros:
        target = zero.antecedent
        if target is not None and target not in row and target not in places:
            raise AnaphoraError(
                f"In {record.id!r}, the dropped subject at character {zero.verb[0]} points to "
                f"{target[0]} to {target[1]}, which is neither a mention nor another's verb."
            )
        rows = (row[target],) if target in row else ()
        earlier = -1 if rows or target is None else places[target]
        facts = zero.person, zero.number, rows, float(bool(rows)), earlier, zero.is_judged
        start, end = zero.verb
        stored.append(StoredZero(start, end, *facts))
    return Zeros(stored, record.other_verbs)


def _dropped_subjects(zeros: Zeros, spans: list[Range]) -> tuple[DroppedSubject, ...]:
    """A record has no place for a split antecedent, so such a zero is left unjudged."""
    verbs = [(zero.start, zero.end) for zero in zeros.all]
    found = []
    for verb, zero in zip(verbs, zeros.all, strict=True):
        target = spans[zero.antecedents[0]] if len(zero.antecedents) == 1 else None
        target = verbs[zero.earlier] if zero.earlier >= 0 else target
        is_judged = zero.is_judged and len(zero.antecedents) < 2
        found.append(DroppedSubject(verb, target, is_judged, zero.person, zero.number))
    return tuple(found)


def doc_to_record(doc: Doc) -> Record:
    """The annotation of a Doc. The id is empty unless the Doc was made from a record.

    A mention in no cluster becomes a singleton, unless it is there only as the end of a link.
    """
    mentions = storage.read_mentions(doc)
    if mentions is None:
        raise AnaphoraError(
            "This Doc holds no anaphora annotation. Run the components on it, or make it from "
            "an annotated corpus with the convert command."
        )
    meta = storage.read_meta(doc)
    spans = list(zip(mentions.start.tolist(), mentions.end.tolist(), strict=True))
    resolution = storage.read_resolution(doc, mentions)
    links = _references(resolution) if resolution else {}
    # A predicted antecedent was found as a noun phrase before anything was linked to it.
    link_ends = {row for row, (_, relation) in links.items() if relation == Relation.RELATIVE}
    link_ends |= {
        row
        for anaphor, (antecedents, _) in links.items()
        for row in (anaphor, *antecedents)
        if mentions.kind[row] == Kind.UNKNOWN
    }
    link_ends -= set(meta.get("linked_singletons", ()))
    zeros = read_zeros(doc, mentions)
    link_ends -= {row for zero in zeros.all for row in zero.antecedents}
    clusters: dict[int, list[int]] = {}
    for row, first in enumerate(resolution.cluster.tolist() if resolution else range(len(spans))):
        clusters.setdefault(first, []).append(row)
    heads = zip(mentions.head_start.tolist(), mentions.head_end.tolist(), strict=True)
    tokens, sentences = doc_segments(doc)
    return Record(
        id=str(meta.get("id", "")),
        text=doc.text,
        clusters=tuple(
            tuple(spans[row] for row in rows)
            for rows in clusters.values()
            if len(rows) > 1 or rows[0] not in link_ends
        ),
        references=tuple(
            Reference(spans[anaphor], tuple(spans[row] for row in sorted(antecedents)), relation)
            for anaphor, (antecedents, relation) in links.items()
        ),
        heads={span: head for span, head in zip(spans, heads, strict=True) if head[0] >= 0},
        tokens=tokens,
        sentences=sentences,
        coverage=storage.read_coverage(doc),
        zeros=_dropped_subjects(zeros, spans),
        other_verbs=tuple(zeros.other_verbs),
    )


def _references(resolution: Resolution) -> dict[int, tuple[list[int], Relation]]:
    links: dict[int, tuple[list[int], Relation]] = {}
    for i in np.flatnonzero(resolution.relation != Relation.IDENTITY):
        entry = links.setdefault(int(resolution.anaphor[i]), ([], Relation(resolution.relation[i])))
        entry[0].append(int(resolution.antecedent[i]))
    return links


def _from_tokens(record: Record, nlp: Language) -> Doc:
    """What lies between the tokens becomes tokens too, but for one space after each."""
    text, position = record.text, 0
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in (*record.tokens, (len(text), len(text))):
        for run in _RUNS.findall(text, position, start):
            if run[0] == " " and words:
                spaces[-1], run = True, run[1:]
            if run:
                words.append(run)
                spaces.append(False)
        if start < end:
            words.append(text[start:end])
            spaces.append(False)
        position = end
    return Doc(nlp.vocab, words=words, spaces=spaces)


def _mark_sentences(doc: Doc, sentences: tuple[Range, ...]) -> None:
    if not sentences or not len(doc):
        return
    starts = doc.to_array("IDX").tolist()
    flags = np.full(len(doc), -1, dtype=np.int64)
    flags[[0, *(max(bisect_right(starts, start) - 1, 0) for start, _ in sentences[1:])]] = 1
    doc.from_array(["SENT_START"], cast(Any, flags.astype(np.uint64)))


def doc_segments(doc: Doc) -> tuple[tuple[Range, ...], tuple[Range, ...]]:
    """The tokens and sentences of a Doc, without its white space."""
    text = doc.text
    rows = doc.to_array(["IDX", "LENGTH", "SENT_START"]).astype(np.int64).reshape(-1, 3).tolist()
    tokens = [(start, start + n) for start, n, _ in rows if not text[start : start + n].isspace()]
    if not doc.has_annotation("SENT_START"):
        return tuple(tokens), ()
    firsts = {bisect_left(tokens, (start, 0)) for start, _, flag in rows if flag == 1}
    edges = sorted(firsts | {0, len(tokens)})
    return tuple(tokens), tuple((tokens[a][0], tokens[b - 1][1]) for a, b in pairwise(edges))
