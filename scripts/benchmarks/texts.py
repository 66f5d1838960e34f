"""The inputs of the benchmark."""

import re
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report

LENGTHS = (1_000, 10_000, 100_000)

HARD: dict[str, Callable[[int], str]] = {
    "pronouns only": lambda words: "He told her that it was theirs. " * (words // 7),
    "list of names": lambda words: "We invited the guests " + _names(words // 2) + ". They came.",
    "one sentence": lambda words: "the dog saw the cat and it ran and " * (words // 9),
    "unclosed quotes": lambda words: 'Ann said, "I know “you and ' * (words // 6),
    "table": lambda words: "| Ann | the firm | 12 | its price |\n" * (words // 11),
    "code and markup": lambda words: "<p>it</p> for the x in xs: {x[0] = '😀\x07'} " * (words // 9),
}


def read_texts(corpus: Path, lang: str) -> list[str]:
    return [record.text for record in read_corpus(corpus, lang=lang, report=Report())]


def one_text(texts: list[str], words: int) -> str:
    """The texts one after another, and again if they run out, up to that many words."""
    spaced = re.findall(r"\S+\s*", "\n\n".join([*texts, ""]))
    return "".join(islice(cycle(spaced), words))


def _names(count: int) -> str:
    syllables = "ba de ki lo mu na re si to va ge ho ju pa ze wi fa co".split()
    return ", ".join(
        "Ann " + "".join(syllables[n // 18**place % 18] for place in range(3)).title()
        for n in range(count)
    )
