"""Whether resolving helps a search: BM25 over the chunks of gold documents.

A query is an entity's name with a word or two of a sentence that speaks of it. It is answered if
the chunk of that sentence is among the best. The gold clusters say which sentences those are.
"""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from spacy.tokens import Doc, Token

from spacy_anaphora import AnaphoraError, Cluster, resolve_chunks
from spacy_anaphora.cli import run
from spacy_anaphora.cli.loading import load_resolver
from spacy_anaphora.document.annotation import Ints
from spacy_anaphora.pipeline.stage import Stage
from spacy_anaphora.rewriting.chunks import sentence_ranges
from spacy_anaphora.training.edits import resolve_gold

_K1, _B = 1.2, 0.75
_WORDS = (1, 2)
_BEST = (1, 5)


class Query(NamedTuple):
    text: str
    at: int
    """Where its sentence speaks of the entity."""
    is_pointed: bool
    """Whether that sentence has no word of the name."""


def benchmark_retrieval(
    pipeline: str, corpora: list[Path], *, preset: str | None = None, sizes: str = "300,1000"
) -> None:
    """CORPORA are .spacy files, which make one index. --sizes of chunks are in characters."""
    nlp, chance = load_resolver(pipeline, preset), random.Random(0)
    ours = [name for name, each in nlp.pipeline if isinstance(each, Stage)]
    pairs = [(doc, nlp(gold, disable=ours)) for doc, gold in resolve_gold(nlp, corpora)]
    queries = [(n, each) for n, (_, gold) in enumerate(pairs) for each in ask(gold, chance)]
    is_pointed = np.array([each.is_pointed for _, each in queries], dtype=bool)
    if is_pointed.all() or not is_pointed.any():
        raise AnaphoraError("The corpora have too few clusters with a name to ask about.")
    groups = {"only points": is_pointed, "names": ~is_pointed}
    titles = [f"{name} ({own.sum()}): R@{k}" for name, own in groups.items() for k in _BEST]
    print("| Size | Chunks |", " | ".join(titles), "|")
    print("|---|---" + "|---:" * len(titles) + "|")
    for size in map(int, sizes.split(",")):
        cut = [(doc, gold, sentence_ranges(doc, size)) for doc, gold in pairs]
        starts = [(n, start) for n, (*_, ranges) in enumerate(cut) for start, _ in ranges]
        wanted = np.array([bisect_right(starts, (n, each.at)) - 1 for n, each in queries])
        for name, chunks in {
            "plain": [doc.text[start:end] for doc, _, ranges in cut for start, end in ranges],
            "resolved": [c.text for doc, _, ranges in cut for c in resolve_chunks(doc, ranges)],
            "gold": [c.text for _, gold, ranges in cut for c in resolve_chunks(gold, ranges)],
        }.items():
            rank = ranks(chunks, [each.text for _, each in queries], wanted)
            recalls = ((rank[own] <= k).mean() for own in groups.values() for k in _BEST)
            print(f"| {size} | {name} |", " | ".join(f"{100 * r:.1f}" for r in recalls), "|")


def ask(gold: Doc, chance: random.Random) -> Iterator[Query]:
    """Two queries for each named entity and each sentence that speaks of it."""
    for cluster in gold._.anaphora_clusters:
        if not (name := _name_of(cluster)):
            continue
        for sentence, head in {each.head.sent: each.head for each in cluster.mentions}.items():
            own = {token.i for each in cluster.mentions if each.head == head for token in each.span}
            said = {t.lower_ for t in sentence if t.is_alpha and not t.is_stop and t.i not in own}
            is_pointed = name.isdisjoint(token.lower_ for token in sentence)
            for count in _WORDS if len(words := sorted(said - name)) >= max(_WORDS) else ():
                text = " ".join([*sorted(name), *chance.sample(words, count)])
                yield Query(text, head.idx, is_pointed)


def _name_of(cluster: Cluster) -> set[str]:
    """The proper nouns up to the head of the first mention that is a name."""

    def is_name(token: Token) -> bool:
        return token.pos_ == "PROPN"

    for mention in cluster.mentions:
        before = mention.span[: mention.head.i + 1 - mention.span.start]
        if name := {token.lower_ for token in takewhile(is_name, list(before)[::-1])}:
            return name
    return set()


def ranks(chunks: Sequence[str], queries: Sequence[str], wanted: Ints) -> Ints:
    """The place of each query's wanted chunk by Okapi BM25. Ties count against it."""
    vectorizer = CountVectorizer(dtype=float)
    counts = vectorizer.fit_transform(chunks).tocoo()
    lengths, spread = np.bincount(counts.row, counts.data), np.bincount(counts.col)
    rarity = np.log(1 + (len(chunks) - spread + 0.5) / (spread + 0.5))
    damping = _K1 * (1 - _B + _B * lengths / lengths.mean())
    counts.data *= rarity[counts.col] * (_K1 + 1) / (counts.data + damping[counts.row])
    scores = (vectorizer.transform(queries) @ counts.T).toarray()
    return (scores >= scores[np.arange(len(wanted)), wanted, None]).sum(axis=1)


if __name__ == "__main__":
    run(benchmark_retrieval)
