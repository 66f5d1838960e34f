"""The convert command: a corpus from one format to another."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora.docs import blank_pipeline
from ..corpora.formats import WRITABLE, find_files, output_format, protect_corpus, write_corpus
from ..corpora.report import Report
from ..files import is_stream
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION
from .options import (
    CodeOption,
    CorpusArgument,
    CoverageOption,
    FormatOption,
    PunctuationOption,
    RatioOption,
    StrictOption,
    flag,
)
from .reading import read_records
from .terminal import show_report

_WRITTEN = ", ".join(sorted(format.name for format in WRITABLE))


def convert(
    source: CorpusArgument,
    target: Annotated[
        Path, typer.Argument(metavar="OUT", help="A file; a folder for brat and Glozz.")
    ],
    *,
    lang: CodeOption,
    source_format: FormatOption = None,
    target_format: Annotated[
        str | None, typer.Option("--to", help=f"Instead of going by the ending: {_WRITTEN}.")
    ] = None,
    coverage: CoverageOption = None,
    strict: StrictOption = False,
    verbose: Annotated[
        bool, flag("--verbose", "List every problem, not five of each kind.")
    ] = False,
    max_punctuation: PunctuationOption = MAX_PUNCTUATION,
    max_gzip_ratio: RatioOption = MAX_GZIP_RATIO,
) -> None:
    """Convert an annotated corpus, or predictions, to another format."""
    chosen = output_format(target, target_format)
    source_format = None if source_format == "auto" else source_format
    protect_corpus(source, target, format=source_format)
    lang = blank_pipeline(lang).lang or lang
    report = Report(strict=strict)
    records = read_records(
        source,
        lang=lang,
        format=source_format,
        coverage=coverage,
        max_punctuation=max_punctuation,
        max_gzip_ratio=max_gzip_ratio,
        report=report,
    )
    _, inputs = find_files(source, format=source_format, report=Report())
    write_corpus(records, target, lang=lang, format=chosen.name, inputs=inputs, report=report)
    show_report(report, limit=None if verbose else 5)
    sizes = [len(cluster) for record in records for cluster in record.clusters]
    counts = {
        "documents": len(records),
        "mentions": sum(sizes),
        "clusters": len(sizes) - sizes.count(1),
        "singletons": sizes.count(1),
        "other links": sum(len(record.references) for record in records),
    }
    typer.echo(
        f"Read {', '.join(f'{name}: {count}' for name, count in counts.items())}",
        err=is_stream(target),
    )
    typer.echo(f"Wrote {target} as {chosen.name}", err=is_stream(target))
