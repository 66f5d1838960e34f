"""Agreement between annotations of the same texts.

An anaphor is a mention to which at least one annotator gave an antecedent. An annotator's answer
is the nearest earlier mention of its cluster, with the antecedents of any other link from it, or
"not annotated". Marques's (2013) adapted Fleiss figure is the share of pairs of annotators who
give the same answer; it has no correction for chance.

Fleiss's (1971) kappa needs categories that all anaphors share, so for it an answer is named by
how many mentions back it lies. That keeps the observed agreement, and takes chance to be an
annotator who knows how far antecedents usually are but does not read the text.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from ..document.record import Range, Record, text_order
from ..errors import AnaphoraError
from .alignment import align, pair_documents

_CONTEXT = 40


@dataclass(frozen=True)
class Quote:
    """A mention. Offsets are those of the first annotator who has it."""

    text: str
    start: int
    end: int
    before: str
    after: str


@dataclass(frozen=True)
class Disagreement:
    """`answers` has each annotator's antecedents; none means that it was not annotated."""

    document: str
    anaphor: Quote
    answers: tuple[tuple[Quote, ...], ...]


@dataclass(frozen=True)
class Agreement:
    """`pairs` is the share of equal answers for each two annotators, by their positions.

    `kappa` is None where every answer falls in one category, so that chance explains it all.
    """

    documents: int
    anaphors: int
    adapted_fleiss: float
    kappa: float | None
    pairs: dict[tuple[int, int], float]
    disagreements: tuple[Disagreement, ...]
    warnings: tuple[str, ...]


def agreement(annotations: Sequence[Sequence[Record]], *, names: Sequence[str]) -> Agreement:
    """Compare two or more annotators' corpora. `names` stand for them in messages."""
    if len(annotations) < 2:
        raise AnaphoraError("Agreement needs at least two annotations of the same texts.")
    documents = pair_documents(annotations, names=names)
    equal = dict.fromkeys(combinations(range(len(annotations)), 2), 0)
    categories: Counter[tuple[int, ...]] = Counter()
    disagreements = []
    warnings: list[str] = []
    anaphors = 0
    for records in documents:
        alignment = align(records, names=names)
        warnings.extend(alignment.warnings)
        quotes = _quotes(records, alignment.words)
        rank = {mention: i for i, mention in enumerate(sorted(quotes, key=text_order))}
        for anaphor, answers in _answers(records, alignment.words):
            anaphors += 1
            categories.update(tuple(rank[anaphor] - rank[m] for m in each) for each in answers)
            for i, j in equal:
                equal[i, j] += answers[i] == answers[j]
            if len(set(answers)) > 1:
                quoted = tuple(tuple(quotes[m] for m in answer) for answer in answers)
                disagreements.append(Disagreement(records[0].id, quotes[anaphor], quoted))
    if not anaphors:
        raise AnaphoraError("No annotation links any two mentions, so there is nothing to compare.")
    observed = sum(equal.values()) / (anaphors * len(equal))
    chance = sum(n * n for n in categories.values()) / categories.total() ** 2
    return Agreement(
        documents=len(documents),
        anaphors=anaphors,
        adapted_fleiss=observed,
        kappa=(observed - chance) / (1 - chance) if len(categories) > 1 else None,
        pairs={pair: n / anaphors for pair, n in equal.items()},
        disagreements=tuple(disagreements),
        warnings=tuple(warnings),
    )


def _answers(
    records: Sequence[Record], placed: Sequence[dict[Range, Range]]
) -> Iterator[tuple[Range, list[tuple[Range, ...]]]]:
    """Each anaphor in text order, with every annotator's antecedents."""
    antecedents: dict[Range, list[set[Range]]] = defaultdict(lambda: [set() for _ in records])
    for i, (record, words) in enumerate(zip(records, placed, strict=True)):
        for cluster in record.clusters:
            for earlier, later in pairwise(sorted((words[m] for m in cluster), key=text_order)):
                antecedents[later][i].add(earlier)
        for link in record.references:
            antecedents[words[link.anaphor]][i].update(words[m] for m in link.antecedents)
    for anaphor in sorted(antecedents, key=text_order):
        yield anaphor, [tuple(sorted(answer, key=text_order)) for answer in antecedents[anaphor]]


def _quotes(records: Sequence[Record], placed: Sequence[dict[Range, Range]]) -> dict[Range, Quote]:
    """Every mention that some annotator links. Singletons would only blur the distances."""
    quotes: dict[Range, Quote] = {}
    for record, words in zip(records, placed, strict=True):
        text = record.text
        clustered = [span for cluster in record.clusters if len(cluster) > 1 for span in cluster]
        for start, end in (*clustered, *record.linked):
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            quotes.setdefault(words[start, end], Quote(text[start:end], start, end, before, after))
    return quotes
