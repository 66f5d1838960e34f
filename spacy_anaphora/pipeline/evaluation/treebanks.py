"""Scoring CorefUD against CorefUD on the nodes of their trees.

A record holds ranges of characters, so it has no room for a discontinuous mention or for a zero
(a mention headed by an empty node). Where two files have the same words there is no need for
characters, and both kinds can be scored as the official scorer does.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ...corpora.conll.conllu import Document, Word, read_documents
from ...corpora.conll.corefud import DocumentReader
from ...corpora.report import Report
from ...scoring.alignment import pair_documents
from ...scoring.corpus import Clusters, CorpusScores, score_corpus, tally
from ...scoring.matching import Match, Words

Zeros = Literal["dependent", "linear", "ignore"]
"""Zeros match by their dependencies first, match only by position, or are left out."""

_Node = tuple[int, ...]


def score_treebanks(
    key: Sequence[Path],
    response: Sequence[Path],
    *,
    match: Match,
    singletons: bool,
    zeros: Zeros,
    names: tuple[str, str],
    report: Report,
) -> CorpusScores:
    """Score two lists of files, as records if their words or sentences differ anywhere."""
    corpora = [
        [(document, path) for path in files for document in read_documents(path, report)]
        for files in (key, response)
    ]
    # What the records lose is a loss only if they turn out to be what is scored.
    losses = Report(), Report()
    records = [
        [DocumentReader(*source, lost).record() for source in corpus]
        for corpus, lost in zip(corpora, losses, strict=True)
    ]
    sources = {
        id(record): source
        for side, corpus in zip(records, corpora, strict=True)
        for record, source in zip(side, corpus, strict=True)
    }
    pairs = [[sources[id(r)] for r in pair] for pair in pair_documents(records, names=names)]
    if any(_spoken(ours) != _spoken(theirs) for (ours, _), (theirs, _) in pairs):
        for loss in losses[0].problems + losses[1].problems:
            report.add(loss.kind, loss.source, loss.line, loss.detail)
        for source in sources.values():
            _report_dropped_subjects(DocumentReader(*source, Report()), report)
        return score_corpus(*records, match=match, singletons=singletons, names=names)

    placed = []
    for pair in pairs:
        nodes = sorted({_node(word) for document, _ in pair for word in document.words})
        position = {node: i for i, node in enumerate(nodes)}
        placed.append(
            [_clusters(DocumentReader(*source, report), position, zeros) for source in pair]
        )
    result = tally(records[0], records[1], placed, match=match, singletons=singletons, names=names)
    documents = (replace(s, blanc=replace(s.blanc, corefud=True)) for s in result.documents)
    warnings = result.warnings
    for name, lost in zip(names, losses, strict=True):
        if bridges := lost.counts["bridging link"]:
            warnings += (f"Bridging links in {name}, which are not scored: {bridges}.",)
    return CorpusScores(result.ids, tuple(documents), warnings)


def _report_dropped_subjects(reader: DocumentReader, report: Report) -> None:
    """A record keeps them beside its clusters, so they are not scored with those."""
    reader.record()
    for i, entity in reader.zero_entities.items():
        report.add("zero mention", reader.path, reader.words[i].line, f"{entity}, on an empty node")


def _spoken(document: Document) -> list[tuple[int, str]]:
    return [(word.sentence, word.form) for word in document.words if word.span]


def _node(word: Word) -> _Node:
    return word.sentence, *map(int, word.id.split("."))


def _clusters(reader: DocumentReader, position: dict[_Node, int], zeros: Zeros) -> Clusters:
    words = reader.words
    clusters: dict[str, list[Words]] = {}
    seen = set()
    for mention in reader.mentions():
        members = [i for part in mention.parts for i in part]
        covered = frozenset(position[_node(words[i])] for i in members)
        if covered in seen:
            line = words[members[0]].line
            reader.report.add("duplicate mention", reader.path, line, f"in {mention.entity}")
            continue
        seen.add(covered)
        head = _head(reader, mention.head, members)
        is_zero = head is not None and head.span is None
        if is_zero and zeros == "ignore":
            continue
        placed = Words(covered, frozenset([position[_node(head)]] if head else []))
        if head and is_zero and zeros == "dependent":
            edges = (edge.partition(":") for edge in head.deps.split("|") if ":" in edge)
            parents = frozenset(((head.sentence, parent), label) for parent, _, label in edges)
            placed = replace(placed, edges=parents)
        clusters.setdefault(mention.entity, []).append(placed)
    return list(clusters.values())


def _head(reader: DocumentReader, stated: str, members: list[int]) -> Word | None:
    """Unlike a record's head, this one may be an empty node."""
    if stated.isdecimal() and 0 < int(stated) <= len(members):
        return reader.words[members[int(stated) - 1]]
    spoken = [i for i in members if reader.words[i].span]
    head = reader.head(stated, members, spoken) if spoken and len(members) > 1 else members[0]
    return None if head is None else reader.words[head]
