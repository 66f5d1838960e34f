"""Score and time every preset on the same data in both languages, as one Markdown table."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import spacy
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
) -> None:
    """ENGLISH and PORTUGUESE are gold corpora. The table replaces the old one in --page."""
    if page is not None and not _TABLE.search(page.read_text(encoding="utf8")):
        raise AnaphoraError(f"{page} has no table of presets to replace.")
    if repeats < 1:
        raise AnaphoraError(f"--repeats is {repeats}; it must be 1 or more.")
    presets = [name for name in _PRESETS if name not in (skip or [])]
    halves = (
        _measure(english_base, english, presets, repeats),
        _measure(portuguese_base, portuguese, presets, repeats),
    )
    titles = [f"{lang} {title}" for lang in ("en", "pt") for title in (*SCORES, "Time")]
    rows = [["Preset", *titles, "Published"], ["---", *["---:"] * len(titles), "---"]]
    for name, en, pt in zip(presets, *halves, strict=True):
        rows.append([f"`{name}`", *en, *pt, PUBLISHED.get(name, "")])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    print(table)
    if page is not None:
        write_atomically(page, _TABLE.sub(lambda _: table, page.read_text(encoding="utf8"), 1))


def _measure(base: str, corpus: Path, presets: list[str], repeats: int) -> Iterator[list[str]]:
    """The cells of each preset. Its time is a ratio to the base pipeline's."""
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
            yield ["–"] * (len(SCORES) + 1)
            continue
        docs, seconds = _fastest(resolver, lambda: [doc.copy() for doc in parsed], repeats)
        scores = score_clusters(map(Example, docs, references))
        figures = (scores[f"anaphora_{key}"] for key in SCORES.values())
        cells = ["–" if figure is None else f"{100 * figure:.1f}" for figure in figures]
        yield [*cells, f"{seconds / base_time:.2f}x"]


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
