"""The registered corpus reader. Its name and arguments are public."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Literal

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from .parsed_corpus import ParsedCorpus


@registry.readers("spacy_anaphora.ParsedCorpus.v1")
def make_parsed_corpus(
    path: Path | None,
    bases: str,
    cache: Path | None = None,
    part: Literal["all", "fit", "held_out"] = "all",
    also: str | None = None,
) -> Callable[[Language], Iterable[Example]]:
    """`also` has further paths, with commas. One that is named twice is read twice."""
    paths = [path, *map(Path, _split(also))] if also else [path]
    readers = [ParsedCorpus(each, _split(bases), cache, part) for each in paths]
    return lambda nlp: chain.from_iterable(read(nlp) for read in readers)


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]
