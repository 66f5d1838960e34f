"""The `agree` command."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpora.formats import read_corpus
from ..corpora.report import Report
from ..scoring.agreement import Agreement, Quote, agreement
from .options import (
    CodeOption,
    DetectedOption,
    JsonOption,
    StrictOption,
)
from .terminal import printable, show_report


def agree(
    annotations: Annotated[
        list[Path], typer.Argument(help="A file or folder for each annotator, in any format.")
    ],
    format: DetectedOption = None,
    lang: CodeOption = "xx",
    strict: StrictOption = False,
    as_json: JsonOption = False,
) -> None:
    """Measure how well annotations of the same texts agree, and list where they do not."""
    report = Report(strict=strict)
    corpora = [
        list(read_corpus(path, lang=lang, format=format, report=report)) for path in annotations
    ]
    show_report(report)
    names = [str(path) for path in annotations]
    result = agreement(corpora, names=names)
    for warning in result.warnings:
        typer.echo(printable(f"warning: {warning}"), err=True)
    if as_json:
        typer.echo(json.dumps(_figures(result, names), indent=2))
    else:
        typer.echo(printable("\n".join(_lines(result, names))))


def _figures(result: Agreement, names: Sequence[str]) -> dict[str, Any]:
    return {
        "annotations": names,
        "documents": result.documents,
        "anaphors": result.anaphors,
        "adapted_fleiss": result.adapted_fleiss,
        "kappa": result.kappa,
        "pairs": [
            {"annotations": [names[i], names[j]], "agreement": share}
            for (i, j), share in result.pairs.items()
        ],
        "disagreements": list(map(asdict, result.disagreements)),
    }


def _lines(result: Agreement, names: Sequence[str]) -> Iterator[str]:
    kappa = "undefined, as all answers are alike" if result.kappa is None else f"{result.kappa:.3f}"
    yield f"Documents: {result.documents}; anaphors: {result.anaphors}"
    yield f"Adapted Fleiss (not corrected for chance): {result.adapted_fleiss:.3f}"
    yield f"Fleiss's kappa (corrected for chance): {kappa}"
    if len(names) > 2:
        for (i, j), share in result.pairs.items():
            yield f"  {names[i]} and {names[j]}: {share:.3f}"
    yield f"Disagreements: {len(result.disagreements)}"
    for each in result.disagreements:
        yield f"\n{each.document}, {_in_context(each.anaphor)}"
        for name, answer in zip(names, each.answers, strict=True):
            yield f"  {name}: {' + '.join(map(_in_context, answer)) or 'not annotated'}"


def _in_context(quote: Quote) -> str:
    return " ".join(f"at {quote.start}: {quote.before}[{quote.text}]{quote.after}".split())
