"""Time and memory of each preset, as a ratio to the base pipeline on the same texts in one run."""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # before NumPy starts its threads

from itertools import islice
from pathlib import Path
from typing import Annotated

import spacy
import typer
from benchmarks import measures, plot, texts
from spacy.language import Language
from wasabi import table

from spacy_anaphora.cli import run
from spacy_anaphora.files import write_atomically

_STAGES = ("anaphor_detector", "candidate_finder", "antecedent_ranker", "partition_ranker")
_SENTENCES = 1000


def benchmark(
    base: str,
    articles: Annotated[Path, typer.Argument(help="A corpus of article-length texts.")],
    short: Annotated[Path | None, typer.Argument(help="A corpus of short texts.")] = None,
    *,
    presets: Annotated[str, typer.Option(help="With commas between.")] = "default",
    longest: Annotated[int, typer.Option(help="Leave out single texts of more words.")] = 100_000,
    hard: Annotated[bool, typer.Option(help="Also time hard English inputs.")] = False,
    stream: Annotated[int, typer.Option(help="Also watch memory over this many Docs.")] = 0,
    picture: Annotated[Path | None, typer.Option(help="Where to write the plot.")] = None,
) -> None:
    nlp = spacy.load(base)
    long_texts = texts.read_texts(articles, str(nlp.lang))
    found = (each.text.strip() for doc in nlp.pipe(long_texts, batch_size=1) for each in doc.sents)
    sentences = list(islice(filter(None, found), _SENTENCES))
    warm_up = " ".join(sentences[:5])
    inputs = {"single sentences": sentences, "articles": long_texts}
    if short is not None:
        inputs["short texts"] = texts.read_texts(short, str(nlp.lang))
    inputs |= {
        f"{n:,} words": [texts.one_text(long_texts, n)] for n in texts.LENGTHS if n <= longest
    }
    rows = []
    series: dict[str, plot.Series] = {}
    for title, own in inputs.items():
        parsed = measures.parse(nlp, own)
        points = {base: (parsed.seconds, 0.0)}
        for preset in presets.split(","):
            cost = measures.measure(nlp, preset, parsed, warm_up)
            added = sum(cost.seconds.values())
            times = [*(cost.seconds.get(stage, 0.0) for stage in _STAGES), added, cost.reading]
            ratios = [f"{seconds / parsed.seconds:.2f}" for seconds in times]
            speed = parsed.words / (parsed.seconds + added)
            rows.append(
                [preset, title, *ratios, f"{added:.2f}", f"{speed:,.0f}", f"{cost.megabytes:.0f}"]
            )
            points[preset] = added, cost.megabytes
        for name, point in points.items() if len(own) == 1 else ():
            series.setdefault(name, []).append((parsed.words, *point))
    header = ["preset", "input", *_STAGES, "all", "reading", "seconds", "words/s with base", "MB"]
    print(table(sorted(rows, key=lambda row: row[0]), header=header, divider=True))
    if picture is not None:
        write_atomically(picture, plot.draw(series))

    imported, started = measures.measure_start(base, warm_up)
    print(f"Importing: {imported:.3f} s. Adding the preset, with a first text: {started:.2f} s.")
    if stream:
        peaks = measures.measure_stream(nlp, measures.parse(nlp, sentences), stream)
        print(f"Peak MB after each {stream // 5:,} Docs:", *(f"{peak:.0f}" for peak in peaks))
    if hard:
        _time_hard_inputs(nlp, warm_up)


def _time_hard_inputs(nlp: Language, warm_up: str) -> None:
    rows = []
    for title, make in texts.HARD.items():
        small, large = (measures.parse(nlp, [make(words)]) for words in (2_500, 10_000))
        costs = [measures.measure(nlp, "default", each, warm_up) for each in (small, large)]
        before, after = (sum(cost.seconds.values()) for cost in costs)
        figures = after / large.seconds, after / before, costs[1].reading / costs[0].reading
        rows.append([title, *(f"{x:.2f}" for x in figures), f"{costs[1].megabytes:.0f}"])
    header = ["10,000 words of", "ratio to base", "to 2,500 words", "reading, likewise", "MB"]
    print(table(rows, header=header, divider=True))


if __name__ == "__main__":
    run(benchmark)
