"""The convert command: a corpus from one format to another."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from ..corpora.brackets import blank_pipeline
from ..corpora.formats import FORMATS, output_format, read_corpus, write_corpus
from ..corpora.report import Report, broken
from ..document.annotation import Coverage

_READ = ", ".join(sorted(FORMATS))
_WRITTEN = ", ".join(sorted(f.name for f in FORMATS.values() if f.write or f.write_files))


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A file, or a folder of them.")],
    target: Annotated[
        Path, typer.Argument(metavar="OUT", help="A file; a folder for brat and Glozz.")
    ],
    *,
    lang: Annotated[str, typer.Option(help="The texts' language code, such as en or pt.")],
    source_format: Annotated[
        str | None, typer.Option("--from", help=f"Instead of detecting it: {_READ}.")
    ] = None,
    target_format: Annotated[
        str | None, typer.Option("--to", help=f"Instead of going by the ending: {_WRITTEN}.")
    ] = None,
    coverage: Annotated[
        str | None,
        typer.Option(
            help="What was annotated: all; phrases (all noun phrases, but only some pronouns); "
            "entities (only some, each with all its mentions); or mentions (only those listed)."
        ),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on anything that cannot be represented.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="List every problem, not five of each kind.")
    ] = False,
) -> None:
    """Convert an annotated corpus, or predictions, to another format."""
    if coverage is not None and coverage not in get_args(Coverage):
        choices = ", ".join(get_args(Coverage))
        raise typer.BadParameter(f"choose from {choices}.", param_hint="--coverage")
    chosen = output_format(target, target_format)
    if target.exists() and source.exists() and target.samefile(source):
        raise broken(target, None, "this is the input too. Give another name for the output.")
    lang = blank_pipeline(lang).lang or lang
    report = Report(strict=strict)
    records = list(read_corpus(source, lang=lang, format=source_format, report=report))
    if not records:
        raise broken(source, None, "it holds no documents.")
    if coverage is not None:
        records = [replace(record, coverage=cast(Coverage, coverage)) for record in records]
    write_corpus(records, target, lang=lang, format=chosen.name, report=report)
    if summary := report.summary(limit=None if verbose else 5):
        typer.echo(summary, err=True)
    sizes = [len(cluster) for record in records for cluster in record.clusters]
    counts = {
        "documents": len(records),
        "mentions": sum(sizes),
        "clusters": len(sizes) - sizes.count(1),
        "singletons": sizes.count(1),
        "other links": sum(len(record.references) for record in records),
    }
    typer.echo(f"Read {', '.join(f'{name}: {count}' for name, count in counts.items())}")
    typer.echo(f"Wrote {target} as {chosen.name}")
