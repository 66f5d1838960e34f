"""What a second core gains for the default, as a thread of the encoder or as a process."""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # before NumPy starts its threads

import time
from pathlib import Path

import spacy
from benchmarks.texts import read_texts

from spacy_anaphora import add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.cli.tables import aligned


def benchmark_cores(base: str, corpus: Path) -> None:
    """Words a second by the clock, parsing included. Run it on an idle machine."""
    rows, speeds = [["Threads", "Processes", "Words a second", "Gain"]], []
    for threads, processes in (1, 1), (2, 1), (1, 2):
        nlp = add_pipes(spacy.load(base))
        nlp.replace_pipe(
            "antecedent_ranker", "antecedent_ranker", config={"model": {"threads": threads}}
        )
        texts = read_texts(corpus, str(nlp.lang))
        nlp(texts[0])
        start = time.perf_counter()
        docs = nlp.pipe(texts, batch_size=4, n_process=processes)
        speeds.append(sum(len(doc.text.split()) for doc in docs) / (time.perf_counter() - start))
        figures = f"{speeds[-1]:,.0f}", f"{speeds[-1] / speeds[0]:.2f}"
        rows.append([str(threads), str(processes), *figures])
    print(aligned(rows))


if __name__ == "__main__":
    run(benchmark_cores)
