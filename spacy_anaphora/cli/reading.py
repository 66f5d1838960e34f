"""What the commands that read one annotated corpus share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from ..corpora.formats import FORMATS, read_corpus
from ..corpora.report import Report, broken
from ..document.annotation import Coverage
from ..document.record import Record

CodeOption = Annotated[str, typer.Option(help="The texts' language code, such as en or pt.")]
FormatOption = Annotated[
    str | None,
    typer.Option("--from", help=f"Instead of detecting it: {', '.join(sorted(FORMATS))}."),
]
CoverageOption = Annotated[
    str | None,
    typer.Option(
        help="What was annotated: all; phrases (all noun phrases, but only some pronouns); "
        "entities (only some, each with all its mentions); mentions (only those listed); "
        "or auto, for what the files say."
    ),
]
StrictOption = Annotated[
    bool, typer.Option("--strict", help="Fail on anything that cannot be represented.")
]


def read_records(
    source: Path, *, lang: str, format: str | None, coverage: str | None, report: Report
) -> list[Record]:
    """Never empty. `coverage` replaces that of the records."""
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
