"""Time and memory of resolve_book on one long text, beside those of nlp(text). For Linux."""

import multiprocessing
import re
import resource
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import spacy
import typer

from spacy_anaphora import add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.cli.tables import aligned
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.pipeline.books import resolve_book


def benchmark_books(
    base: str,
    corpus: Path,
    words: Annotated[str, typer.Option(help="The lengths, with commas.")] = "10000,100000,400000",
) -> None:
    nlp = add_pipes(spacy.load(base))
    texts = [record.text for record in read_corpus(corpus, lang=str(nlp.lang), report=Report())]
    nlp(texts[0][:1000])
    pool = re.findall(r"\S+\s*", "\n\n".join([*texts, ""]))
    rows = [["Call", "Words", "Seconds", "Seconds per 10,000 words", "Peak MB added"]]
    for size in map(int, words.split(",")):
        text = "".join(pool[n % len(pool)] for n in range(size))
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
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def child() -> None:
        before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
        call()
        after = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        sender.send((time.process_time() - start, (after - before) / 1024))

    process = context.Process(target=child)
    process.start()
    sender.close()
    figures = receiver.recv()
    process.join()
    return figures


if __name__ == "__main__":
    run(benchmark_books)
