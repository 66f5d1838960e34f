"""Time each component as a ratio to the base pipeline, on the same texts in the same run."""

import time
from itertools import pairwise
from pathlib import Path

import spacy
from wasabi import table

from spacy_anaphora import add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report


def benchmark(base: str, corpora: list[Path], repeats: int = 3) -> None:
    """The fastest of the repeats counts, in processor time, after a text to warm up on."""
    nlp = spacy.load(base)
    count = len(nlp.pipeline)
    stages = add_pipes(nlp).pipeline[count:]
    names = [name for name, _ in stages]
    rows = []
    for corpus in corpora:
        texts = [each.text for each in read_corpus(corpus, lang=str(nlp.lang), report=Report())]
        nlp(texts[0])
        runs = []
        for _ in range(repeats):
            marks = [time.process_time()]
            docs = list(nlp.pipe(texts, batch_size=32, disable=names))
            marks.append(time.process_time())
            for _, stage in stages:
                docs = list(stage.pipe(docs, batch_size=32))  # type: ignore[attr-defined]
                marks.append(time.process_time())
            runs.append([after - before for before, after in pairwise(marks)])
        base_time, *times = map(min, zip(*runs, strict=True))
        ratios = [f"{seconds / base_time:.2f}x" for seconds in (*times, sum(times))]
        rows.append([corpus.stem, f"{sum(map(len, docs)) / base_time:,.0f}", *ratios])
    print(table(rows, header=["corpus", "base tokens/s", *names, "all"], divider=True))


if __name__ == "__main__":
    run(benchmark)
