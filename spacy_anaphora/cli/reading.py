"""What the commands that read files share: reading a corpus, and keeping it from harm."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

import typer

from ..corpora.formats import read_corpus
from ..corpora.report import Report, broken
from ..document.annotation import Coverage
from ..document.record import Record
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION, punctuation_fault, refuse_bombs


def read_records(
    source: Path,
    *,
    lang: str,
    format: str | None = None,
    coverage: str | None = None,
    max_punctuation: int = MAX_PUNCTUATION,
    max_gzip_ratio: int = MAX_GZIP_RATIO,
    report: Report,
) -> list[Record]:
    """The documents of a corpus, at least one. `coverage` replaces what the files say."""
    choices = (*get_args(Coverage), "auto")
    if coverage not in (None, *choices):
        raise typer.BadParameter(f"choose from {', '.join(choices)}.", param_hint="--coverage")
    format = None if format == "auto" else format
    refuse_bombs(source, max_gzip_ratio)
    records = list(read_corpus(source, lang=lang, format=format, report=report))
    if not records:
        raise broken(source, None, "it holds no documents.")
    for record in records:
        if fault := punctuation_fault(record.text, max_punctuation):
            raise broken(source, None, f"in {record.id!r}, {fault}")
    if coverage in (None, "auto"):
        return records
    return [replace(record, coverage=cast(Coverage, coverage)) for record in records]


def protect_inputs(inputs: Iterable[Path], output: Path) -> None:
    """Output among the input would replace it, or be read by the next run."""
    target = output.resolve()
    for path in inputs:
        if target.is_relative_to(path.resolve()) or path.resolve().is_relative_to(target):
            raise broken(output, None, f"it overlaps the input {path}. Name another place.")
