"""Time the ways of reading a Doc, as ratios to the base pipeline, on a short and a long text.

Where the work is linear, a ratio is the same for both.
"""

import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import spacy
from benchmarks.texts import read_texts
from spacy.tokens import Doc
from wasabi import table

from spacy_anaphora import add_pipes, render, resolve_text, to_dict, write_coref_clusters
from spacy_anaphora.cli import run

READINGS: dict[str, Callable[[Doc], object]] = {
    "doc._.anaphora_resolved": lambda doc: doc._.anaphora_resolved,
    "resolve_text, each sentence": lambda doc: [resolve_text(each) for each in doc.sents],
    "each token's extensions": lambda doc: [
        (token._.anaphora_cluster, token._.anaphora_antecedents) for token in doc
    ],
    "to_dict": to_dict,
    "write_coref_clusters": write_coref_clusters,
    "render": render,
}


def benchmark(base: str, corpus: Path, short: int = 10_000, long: int = 100_000) -> None:
    """The corpus's texts are joined, and repeated if need be, to so many tokens."""
    nlp = spacy.load(base)
    texts = read_texts(corpus, str(nlp.lang))
    started = time.process_time()
    parsed = list(nlp.pipe(texts, batch_size=8))
    per_token = (time.process_time() - started) / sum(map(len, parsed))
    stages = add_pipes(spacy.blank(str(nlp.lang), vocab=nlp.vocab))
    rows = [[name] for name in READINGS]
    for size in (short, long):
        parts: list[Doc] = []
        for part in cycle(parsed):
            parts.append(part)
            if sum(map(len, parts)) >= size:
                break
        doc = stages(Doc.from_docs(parts))
        for row, read in zip(rows, READINGS.values(), strict=True):
            fresh = doc.copy()
            started = time.process_time()
            read(fresh)
            row.append(f"{(time.process_time() - started) / (per_token * len(doc)):.2f}x")
    print(table(rows, header=["reading", f"{short:,} tokens", f"{long:,} tokens"], divider=True))


if __name__ == "__main__":
    run(benchmark)
