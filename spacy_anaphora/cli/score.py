"""The `score` command."""

import json
from dataclasses import asdict
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpora.report import Report
from ..pipeline.evaluation.annotation_files import score_files
from ..scoring import bootstrap
from ..scoring.scores import Scores
from .limits import MAX_GZIP_RATIO, refuse_bombs
from .options import (
    CodeOption,
    DetectedOption,
    JsonOption,
    RatioOption,
    StrictOption,
    flag,
)
from .tables import aligned
from .terminal import printable

_LABELS = {
    "muc": "MUC",
    "b3": "B3",
    "ceaf_m": "CEAF-m",
    "ceaf_e": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "Mentions",
    "mention_overlap": "Overlap",
    "conll": "CoNLL",
}


# Older versions of Typer, which spaCy allows, take choices only from an Enum.
class _Match(str, Enum):
    exact = "exact"
    partial = "partial"
    head = "head"


class _Zeros(str, Enum):
    dependent = "dependent"
    linear = "linear"
    ignore = "ignore"


def score(
    key: Annotated[Path, typer.Argument(help="The gold annotation: a file or a folder.")],
    response: Annotated[Path, typer.Argument(help="The annotation to score, in any format.")],
    match: Annotated[_Match, typer.Option(help="When two mentions are the same.")] = _Match.exact,
    singletons: Annotated[bool, typer.Option(help="Score clusters of one mention.")] = True,
    zeros: Annotated[
        _Zeros, typer.Option(help="How mentions on empty nodes match, between CorefUD files.")
    ] = _Zeros.dependent,
    per_document: Annotated[
        bool, flag("--per-document", "Also give each document's scores.")
    ] = False,
    intervals: Annotated[
        bool, flag("--intervals", "Give a 95% bootstrap interval for each F.")
    ] = False,
    against: Annotated[
        Path | None, typer.Option(help="A second response, for a paired test of the difference.")
    ] = None,
    samples: Annotated[int, typer.Option(min=1, help="Resamples for intervals and tests.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="The seed of the resampling.")] = 0,
    key_format: DetectedOption = None,
    response_format: DetectedOption = None,
    lang: CodeOption = "xx",
    strict: StrictOption = False,
    as_json: JsonOption = False,
    max_gzip_ratio: RatioOption = MAX_GZIP_RATIO,
) -> None:
    """Score a response against a key: MUC, B3, CEAF, BLANC, LEA, CoNLL F1 and mentions."""
    for path in filter(None, (key, response, against)):
        refuse_bombs(path, max_gzip_ratio)
    results, said = [], set()
    for path in [response] if against is None else [response, against]:
        report = Report(strict=strict)
        result = score_files(
            key,
            path,
            match=match.value,
            singletons=singletons,
            zeros=zeros.value,
            key_format=key_format,
            response_format=response_format,
            lang=lang,
            report=report,
        )
        results.append(result)
        for message in (report.summary(), *(f"warning: {text}" for text in result.warnings)):
            if message and message not in said:
                said.add(message)
                typer.echo(printable(message), err=True)

    first = results[0]
    output = _figures(first.total)
    output |= {"match": match.value, "singletons": singletons, "documents": len(first.ids)}
    if per_document:
        documents = zip(first.ids, first.documents, strict=True)
        output["per_document"] = [{"id": id} | _figures(scores) for id, scores in documents]
    if intervals:
        output["intervals"] = bootstrap.intervals(first.documents, samples=samples, seed=seed)
    if against is not None:
        second = results[1]
        tests = bootstrap.compare(first.documents, second.documents, samples=samples, seed=seed)
        other = second.total.f_values()
        output["against"] = {name: {"f": other[name]} | asdict(tests[name]) for name in tests}
    typer.echo(json.dumps(output, indent=2) if as_json else printable(_text(output)))


def _figures(scores: Scores) -> dict[str, Any]:
    metrics = {name: {"p": c.p, "r": c.r, "f": c.f} for name, c in scores.metrics().items()}
    return {**metrics, "conll": scores.conll}


def _text(output: dict[str, Any]) -> str:
    singletons = "with" if output["singletons"] else "without"
    blocks = [f"Documents: {output['documents']}; {output['match']} match, {singletons} singletons"]
    if "per_document" in output:
        rows = [["F", *_LABELS.values()]]
        for each in output["per_document"]:
            rows.append([each["id"], *(_percent(_f(each, name)) for name in _LABELS)])
        blocks.append(aligned(rows))

    rows = [["", "P", "R", "F", *(["95% interval"] if "intervals" in output else [])]]
    for name, label in _LABELS.items():
        sides = ["", ""] if name == "conll" else [_percent(output[name][side]) for side in "pr"]
        rows.append([label, *sides, _percent(_f(output, name))])
        if "intervals" in output:
            rows[-1].append(" to ".join(map(_percent, output["intervals"][name])))
    blocks.append(aligned(rows))

    if "against" in output:
        rows = [["", "F", "Against", "Difference", "95% interval", "p"]]
        for name, label in _LABELS.items():
            test = output["against"][name]
            figures = map(_percent, (_f(output, name), test["f"], test["difference"]))
            interval = " to ".join(map(_percent, test["interval"]))
            rows.append([label, *figures, interval, f"{test['p_value']:.3g}"])
        blocks.append(aligned(rows))
    return "\n\n".join(blocks)


def _f(figures: dict[str, Any], name: str) -> float:
    return figures[name] if name == "conll" else figures[name]["f"]


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"
