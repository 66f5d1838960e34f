"""Score and time every preset on the same data in both languages, as a table and a chart."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import spacy
from benchmarks import plot
from spacy.tokens import Doc
from spacy.training import Example

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.files import write_atomically
from spacy_anaphora.pipeline.evaluation.examples import score_clusters
from spacy_anaphora.pipeline.presets import _PRESETS

# A dagger marks a figure that is quoted from Marques (2013).
PUBLISHED = {
    "hobbs": "88.3% of 300 pronouns, on error-free parses †",
    "rap": "86% of 360 pronouns, in computer manuals",
    "kennedy_boguraev": "75% of 306 pronouns, in mixed texts",
    "mars": "59.35%, in technical manuals †",
    "rapm": "67.01%, in Brazilian Portuguese †",
    "arm1_approximation": "F 33.5 for ARM 1.0 itself †",
    "arm2": "F 54.3, in European Portuguese",
    "cardie_wagstaff": "MUC F 53.6, on MUC-6",
    "ng2005": "MUC F 64.9, 69.3 and 54.7, on three ACE sets",
}
Figures = dict[str, float]
SCORES = {"Personal R": "personal_r", "Pronoun F1": "pronoun_f", "CoNLL F1": "conll_f"}
_TABLE = re.compile(r"^\| Preset \| en .*\n(?:\|.*\n)*", re.MULTILINE)


def compare_presets(
    english: Path,
    portuguese: Path,
    *,
    english_base: str = "en_core_web_sm",
    portuguese_base: str = "pt_core_news_md",
    skip: list[str] | None = None,
    repeats: int = 3,
    page: Path | None = None,
    picture: Path | None = None,
) -> None:
    """ENGLISH and PORTUGUESE are gold corpora. The table replaces the old one in --page."""
    if page is not None and not _TABLE.search(page.read_text(encoding="utf8")):
        raise AnaphoraError(f"{page} has no table of presets to replace.")
    if repeats < 1:
        raise AnaphoraError(f"--repeats is {repeats}; it must be 1 or more.")
    presets = [name for name in _PRESETS if name not in (skip or [])]
    presets.sort(key=lambda name: name in PUBLISHED)
    halves = {
        "English": list(_measure(english_base, english, presets, repeats)),
        "Portuguese": list(_measure(portuguese_base, portuguese, presets, repeats)),
    }
    titles = [f"{lang} {title}" for lang in ("en", "pt") for title in (*SCORES, "Time")]
    rows = [["Preset", *titles, "Published"], ["---", *["---:"] * len(titles), "---"]]
    for name, en, pt in zip(presets, *halves.values(), strict=True):
        rows.append([f"`{name}`", *_cells(en), *_cells(pt), PUBLISHED.get(name, "")])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    print(table)
    if page is not None:
        write_atomically(page, _TABLE.sub(lambda _: table, page.read_text(encoding="utf8"), 1))
    if picture is not None:
        panels = {
            lang: {
                name: (own["Time"], own["Pronoun F1"])
                for name, own in zip(presets, half, strict=True)
                if "Pronoun F1" in own
            }
            for lang, half in halves.items()
        }
        write_atomically(picture, plot.draw_accuracy(panels))


def _cells(figures: Figures) -> list[str]:
    scores = [f"{figures[title]:.1f}" if title in figures else "–" for title in SCORES]
    return [*scores, f"{figures['Time']:.2f}x" if figures else "–"]


def _measure(base: str, corpus: Path, presets: list[str], repeats: int) -> Iterator[Figures]:
    """The figures of each preset. Its time is a ratio to the base pipeline's."""
    nlp = spacy.load(base)
    records = list(read_corpus(corpus, lang=str(nlp.lang), report=Report()))
    if not records:
        raise AnaphoraError(f"{corpus} holds no documents.")
    references = [record_to_doc(record, nlp) for record in records]
    texts = [record.text for record in records]
    parsed, base_time = _fastest(nlp, lambda: texts, repeats)
    for name in presets:
        try:
            resolver = add_pipes(spacy.blank(str(nlp.lang), vocab=nlp.vocab), name)
            resolver(parsed[0].copy())  # loads the weights
        except AnaphoraError as error:
            print(f"{name} does not run on {base}: {error}", file=sys.stderr)
            yield {}
            continue
        docs, seconds = _fastest(resolver, lambda: [doc.copy() for doc in parsed], repeats)
        scores = score_clusters(map(Example, docs, references))
        shares = {title: scores[f"anaphora_{key}"] for title, key in SCORES.items()}
        figures = {title: 100 * share for title, share in shares.items() if share is not None}
        yield figures | {"Time": seconds / base_time}


def _fastest(
    nlp: spacy.Language, inputs: Callable[[], Iterable[str | Doc]], repeats: int
) -> tuple[list[Doc], float]:
    times = []
    for _ in range(repeats):
        batch, start = inputs(), time.process_time()
        docs = list(nlp.pipe(batch, batch_size=32))
        times.append(time.process_time() - start)
    return docs, min(times)


if __name__ == "__main__":
    run(compare_presets)
