"""What the commands that read one annotated corpus share."""

from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

import typer

from ..corpora.formats import read_corpus
from ..corpora.report import Report, broken
from ..document.annotation import Coverage
from ..document.record import Record


def read_records(
    source: Path,
    *,
    lang: str,
    format: str | None = None,
    coverage: str | None = None,
    report: Report,
) -> list[Record]:
    """The documents of a corpus, at least one. `coverage` replaces what the files say."""
    choices = (*get_args(Coverage), "auto")
    if coverage not in (None, *choices):
        raise typer.BadParameter(f"choose from {', '.join(choices)}.", param_hint="--coverage")
    format = None if format == "auto" else format
    records = list(read_corpus(source, lang=lang, format=format, report=report))
    if not records:
        raise broken(source, None, "it holds no documents.")
    if coverage in (None, "auto"):
        return records
    return [replace(record, coverage=cast(Coverage, coverage)) for record in records]
