"""The inspect command: what a corpus holds, and what would go wrong in training on it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typer

from ..corpora.report import Report
from ..corpora.splitting import text_key
from ..document.record import Record
from ..training.survey import DISTANCES, survey
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION
from .loading import Choice
from .options import (
    CoverageOption,
    FormatOption,
    GoldArgument,
    JsonOption,
    LangOption,
    ModelOption,
    PresetOption,
    PunctuationOption,
    RatioOption,
)
from .reading import read_records
from .tables import aligned
from .terminal import printable, show_report

VERSION = 1


def inspect(
    corpora: GoldArgument,
    *,
    model: ModelOption = None,
    lang: LangOption = None,
    preset: PresetOption = None,
    source_format: FormatOption = None,
    coverage: CoverageOption = None,
    as_json: JsonOption = False,
    max_punctuation: PunctuationOption = MAX_PUNCTUATION,
    max_gzip_ratio: RatioOption = MAX_GZIP_RATIO,
) -> None:
    """Count what corpora hold and what the candidate rules reach, and warn before training."""
    nlp = Choice(model, lang, preset).load()
    seen: dict[bytes, tuple[Path, str]] = {}
    results = {}
    for corpus in dict.fromkeys(corpora):
        report = Report()
        records = read_records(
            corpus,
            lang=str(nlp.lang),
            format=source_format,
            coverage=coverage,
            max_punctuation=max_punctuation,
            max_gzip_ratio=max_gzip_ratio,
            report=report,
        )
        show_report(report)
        found = survey(nlp, records)
        for what, place in _repeats(records, corpus, seen):
            found.oddities[what].append(place)
        kinds = sorted(found.kinds.items(), key=lambda item: (-item[1].count, item[0]))
        results[str(corpus)] = {
            "counts": dict(found.counts),
            "coverage": dict(found.coverage),
            "anaphors": {kind: asdict(own) for kind, own in (*kinds, ("all", found.total))},
            "warnings": list(found.warnings()),
        }
    if as_json:
        typer.echo(json.dumps({"version": VERSION, "corpora": results}, indent=2))
    else:
        typer.echo(printable("\n\n".join("\n".join(_lines(*each)) for each in results.items())))


def _repeats(
    records: list[Record], corpus: Path, seen: dict[bytes, tuple[Path, str]]
) -> Iterator[tuple[str, str]]:
    """A warning and a place for each text that is in `seen`. The others are added to it."""
    for record in records:
        key = text_key(record)
        if key in seen:
            where, first = seen[key]
            leak = f"Texts that are also in {where}, which inflates scores"
            yield "Repeated texts" if where == corpus else leak, f"{record.id} = {first}"
        else:
            seen[key] = corpus, record.id


def _lines(name: str, figures: dict[str, Any]) -> Iterator[str]:
    counts = (f"{key.replace('_', ' ')}: {n}" for key, n in figures["counts"].items() if n)
    yield name
    yield ", ".join(counts).capitalize()
    yield "Coverage: " + ", ".join(f"{key} ({n})" for key, n in figures["coverage"].items())
    rows = [["Anaphor", "Count", "Found", "Reachable", *DISTANCES]]
    rows[0][4] = f"Sentences away: {rows[0][4]}"
    for kind, own in figures["anaphors"].items():
        shares = own["found"], own["reachable"], *own["distances"].values()
        if count := own["count"]:
            rows.append([kind, str(count), *(f"{n / count:.0%}" for n in shares)])
    if len(rows) > 1:
        yield f"\n{aligned(rows)}"
    yield from (f"warning: {warning}" for warning in figures["warnings"])
