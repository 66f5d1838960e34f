"""Scoring a response corpus against a key, document by document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import get_args

from ..document.record import Range, Record
from ..errors import AnaphoraError
from .alignment import align, pair_documents
from .matching import Match, Words
from .scores import Scores, score_clusters

Clusters = list[list[Words]]


@dataclass(frozen=True)
class CorpusScores:
    """The scores of each document, in the key's order. `warnings` say what may bias them."""

    ids: tuple[str, ...]
    documents: tuple[Scores, ...]
    warnings: tuple[str, ...]

    @property
    def total(self) -> Scores:
        return sum(self.documents, Scores())


def score_corpus(
    key: Sequence[Record],
    response: Sequence[Record],
    *,
    match: Match = "exact",
    singletons: bool = True,
    names: tuple[str, str] = ("the key", "the response"),
) -> CorpusScores:
    """Score identity clusters. `names` stand for the two corpora in messages.

    With `singletons=False`, clusters of one are removed from both sides before mentions are
    matched.
    """
    placed = []
    warnings: list[str] = []
    for records in pair_documents([key, response], names=names):
        alignment = align(records, names=names)
        warnings.extend(alignment.warnings)
        placed.append(list(map(_clusters, records, alignment.words)))
    return tally(
        key, response, placed, match=match, singletons=singletons, names=names, warnings=warnings
    )


def tally(
    key: Sequence[Record],
    response: Sequence[Record],
    placed: Sequence[Sequence[Clusters]],
    *,
    match: Match,
    singletons: bool,
    names: tuple[str, str],
    warnings: Sequence[str] = (),
) -> CorpusScores:
    """Score documents that are aligned: `placed` has both sides' clusters on the same words."""
    if match not in get_args(Match):
        raise AnaphoraError(f"Unknown matching {match!r}. Choose one of {get_args(Match)}.")
    smallest = 1 if singletons else 2
    placed = [[[c for c in side if len(c) >= smallest] for side in sides] for sides in placed]
    pooled = [list(chain.from_iterable(side)) for side in zip(*placed, strict=True)]
    return CorpusScores(
        warnings=(
            *warnings,
            *_check_heads(pooled, match, names),
            *_caveats(key, response, pooled, names),
        ),
        ids=tuple(record.id for record in key),
        documents=tuple(score_clusters(*sides, match=match) for sides in placed),
    )


def _check_heads(pooled: Sequence[Clusters], match: Match, names: tuple[str, str]) -> Iterator[str]:
    """Warn of missing heads. Refuse if all are missing: that would be exact matching again."""
    for side in {"exact": (), "partial": (0,), "head": (0, 1)}[match]:
        phrases = [mention for mention in chain(*pooled[side]) if len(mention.words) > 1]
        headless = sum(not mention.head for mention in phrases)
        if headless and not any(
            mention.head and mention.head != mention.words for mention in phrases
        ):
            advice = "partial matching, which needs only the key's" if side else "exact matching"
            raise AnaphoraError(
                f"{match.capitalize()} matching needs the heads of mentions, and {names[side]} "
                f"gives none. Use a format with heads, such as CorefUD, or use {advice}."
            )
        if headless:
            yield (
                f"Mentions without a head in {names[side]}: {headless}. "
                "They match only a mention of the same words."
            )


def _clusters(record: Record, words: dict[Range, Range]) -> Clusters:
    tokens = set(record.tokens)

    def place(mention: Range) -> Words:
        covered = frozenset(range(*words[mention]))
        if mention in record.heads:
            return Words(covered, frozenset(range(*words[record.heads[mention]])))
        return Words(covered, covered if len(covered) == 1 or mention in tokens else frozenset())

    return [list(map(place, cluster)) for cluster in record.clusters]


def _caveats(
    key: Sequence[Record],
    response: Sequence[Record],
    pooled: Sequence[Clusters],
    names: tuple[str, str],
) -> Iterator[str]:
    has_singletons = [any(len(cluster) == 1 for cluster in side) for side in pooled]
    if has_singletons[0] != has_singletons[1]:
        yield (
            f"Only {names[has_singletons.index(True)]} has singletons, and they are scored. "
            "If the other side never marks them, score without singletons."
        )
    if any(record.coverage != "all" for record in key):
        yield (
            f"The annotation of {names[0]} is partial. Whatever it leaves unlabelled counts "
            "against the response, so precision is understated."
        )
    for corpus, name in zip((key, response), names, strict=True):
        if links := sum(len(record.references) for record in corpus):
            yield f"Relative, sense and split links in {name}, which are not scored: {links}."
