"""Words a second by the clock, on all cores, and peak memory, for one long text."""

import time
from pathlib import Path

import spacy
from benchmarks import measures, texts

import spacy_anaphora
from spacy_anaphora.cli import run


def benchmark_transformer(base: str, corpus: Path, words: int = 50_000) -> None:
    own = texts.read_texts(corpus, str(spacy.load(base).lang))
    text, seconds = texts.one_text(own, words), {}
    for preset in ("default", "transformer"):
        stages = spacy_anaphora.add_pipes(spacy.load(base), preset)
        stages(own[0])
        start = time.perf_counter()
        spacy_anaphora.resolve_book(stages, text)
        seconds[preset] = time.perf_counter() - start
    ratio, speed = seconds["transformer"] / seconds["default"], words / seconds["transformer"]
    print(f"{speed:.0f} words a second, {ratio:.1f} times the default preset's time.")
    print(f"The process peaked at {measures.peak():,.0f} MB.")


if __name__ == "__main__":
    run(benchmark_transformer)
