"""The split command: an annotated corpus as the train, dev and test files that training reads."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora import docbin
from ..corpora.docs import blank_pipeline
from ..corpora.report import Report
from ..corpora.splitting import PARTS, given_split, split_records
from ..files import write_atomically
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION
from .options import (
    CodeOption,
    CorpusArgument,
    CoverageOption,
    FormatOption,
    PunctuationOption,
    RatioOption,
    StrictOption,
)
from .reading import protect_inputs, read_records
from .terminal import show_report


def split(
    source: CorpusArgument,
    target: Annotated[
        Path, typer.Argument(metavar="OUT", help="A folder for train.spacy, dev.spacy, test.spacy.")
    ],
    *,
    lang: CodeOption,
    dev: Annotated[float, typer.Option(help="The share of the documents for dev.")] = 0.1,
    test: Annotated[float, typer.Option(help="The share for test; 0 for none.")] = 0.1,
    seed: Annotated[int, typer.Option(help="The seed of the draw.")] = 0,
    source_format: FormatOption = None,
    coverage: CoverageOption = None,
    strict: StrictOption = False,
    max_punctuation: PunctuationOption = MAX_PUNCTUATION,
    max_gzip_ratio: RatioOption = MAX_GZIP_RATIO,
) -> None:
    """Divide a corpus by document. A folder that holds train and dev already keeps its division."""
    files = {part: target / f"{part}.spacy" for part in PARTS}
    for file in files.values():
        protect_inputs([source], file)
    lang = blank_pipeline(lang).lang or lang
    report = Report(strict=strict)
    given = given_split(source)
    parts = {
        part: read_records(
            path,
            lang=lang,
            format=source_format,
            coverage=coverage,
            max_punctuation=max_punctuation,
            max_gzip_ratio=max_gzip_ratio,
            report=report,
        )
        for part, path in (given or {"all": source}).items()
    }
    if given:
        typer.echo(f"Kept the division into {', '.join(path.name for path in given.values())}")
        for path in sorted(set(source.glob("[!.]*")) - set(given.values())):
            report.add("file outside train, dev and test", path)
    else:
        parts = split_records(parts["all"], dev=dev, test=test, seed=seed)
    contents = {part: docbin.write(own, lang=lang, report=report) for part, own in parts.items()}
    for part, file in files.items():
        if part in parts:
            write_atomically(file, contents[part])
            typer.echo(f"Wrote {file}: {len(parts[part])} document(s)")
        elif file.exists():
            file.unlink()
            typer.echo(f"Removed {file}, which belonged to an earlier split")
    show_report(report)
