"""The registered corpus reader. Its name and arguments are public."""

from collections.abc import Callable, Iterable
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
) -> Callable[[Language], Iterable[Example]]:
    return ParsedCorpus(path, [base.strip() for base in bases.split(",")], cache, part)
