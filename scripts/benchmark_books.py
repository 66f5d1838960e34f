"""Time and memory of resolve_book on one long text, beside those of nlp(text)."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import spacy
import typer
from benchmarks.measures import forked, peak
from benchmarks.texts import one_text, read_texts

from spacy_anaphora import add_pipes, resolve_book
from spacy_anaphora.cli import run
from spacy_anaphora.cli.tables import aligned


def benchmark_books(
    base: str,
    corpus: Path,
    words: Annotated[str, typer.Option(help="The lengths, with commas.")] = "10000,100000,400000",
) -> None:
    nlp = add_pipes(spacy.load(base))
    texts = read_texts(corpus, str(nlp.lang))
    nlp(texts[0][:1000])
    rows = [["Call", "Words", "Seconds", "Seconds per 10,000 words", "Peak MB added"]]
    for size in map(int, words.split(",")):
        text = one_text(texts, size)
        calls: dict[str, Callable[[], object]] = {"resolve_book": partial(resolve_book, nlp, text)}
        if len(text) <= nlp.max_length:
            calls["nlp"] = partial(nlp, text)
        for name, call in calls.items():
            seconds, megabytes = measure(call)
            rate = seconds / size * 10_000
            rows.append([name, f"{size:,}", f"{seconds:.1f}", f"{rate:.2f}", f"{megabytes:.0f}"])
    print(aligned(rows))


def measure(call: Callable[[], object]) -> tuple[float, float]:
    """In a forked process, so that each call starts from the same memory."""

    def job() -> tuple[float, float]:
        before, start = peak(), time.process_time()
        call()
        return time.process_time() - start, peak() - before

    return forked(job)


if __name__ == "__main__":
    run(benchmark_books)
