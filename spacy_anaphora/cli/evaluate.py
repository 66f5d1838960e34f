"""The evaluate command: run a pipeline on the raw text of annotated corpora, and score it."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from spacy.language import Language
from spacy.training import Example

from ..corpora.docs import record_to_doc
from ..corpora.formats import protect_corpus
from ..corpora.report import Report
from ..document.record import Record
from ..errors import AnaphoraError
from ..files import write_atomically
from ..pipeline.candidate_finder import CandidateFinder
from ..pipeline.evaluation.calibration import calibration_report
from ..pipeline.evaluation.cases import Case, read_cases
from ..pipeline.evaluation.chart import draw_stages
from ..pipeline.evaluation.examples import score_genders
from ..pipeline.evaluation.mistakes import count_mistakes, describe_mistakes, sort_mistakes
from ..pipeline.evaluation.stages import stage_report
from ..pipeline.stage import SPACY_TABLE, Stage
from .evaluation_tables import tables
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION
from .loading import load_resolver
from .options import (
    GoldArgument,
    PresetOption,
    PunctuationOption,
    RatioOption,
    flag,
)
from .reading import read_records
from .terminal import printable, show_report

_FORMAT = 1
_STAGES = ("anaphor_detector", "candidate_finder", "antecedent_ranker")


def evaluate(
    pipeline: Annotated[str, typer.Argument(help="The name or folder of a spaCy pipeline.")],
    corpora: GoldArgument,
    *,
    preset: PresetOption = None,
    output: Annotated[Path | None, typer.Option(help="Also write the scores as JSON.")] = None,
    stages: Annotated[bool, flag("--stages", "Score each stage, by kind of anaphor.")] = False,
    chart: Annotated[
        Path | None, typer.Option(help="Draw the stages in this SVG file. Implies --stages.")
    ] = None,
    errors: Annotated[
        Path | None, typer.Option(help="List the mistakes in this text file, with context.")
    ] = None,
    calibration: Annotated[
        bool, flag("--calibration", "Compare link probabilities with precision.")
    ] = False,
    group: Annotated[
        str | None, typer.Option(help="Also score by what this regular expression finds in ids.")
    ] = None,
    genders: Annotated[
        bool, flag("--genders", "Also score masculine and feminine pronouns apart.")
    ] = False,
    max_punctuation: PunctuationOption = MAX_PUNCTUATION,
    max_gzip_ratio: RatioOption = MAX_GZIP_RATIO,
) -> None:
    """Score a pipeline on annotated corpora, starting from their raw text."""
    _check_outputs([output, chart, errors], corpora, Path(pipeline))
    nlp, stages = load_resolver(pipeline, preset), stages or chart is not None
    depth = sum(stage.factory in _STAGES for stage in _stages_of(nlp))
    if depth < len(_STAGES) and (errors or calibration or genders):
        raise AnaphoraError(
            f"--errors, --calibration and --genders judge links, so they need {', '.join(_STAGES)}"
            f". {pipeline} has only {', '.join(stage.factory for stage in _stages_of(nlp))}."
        )
    # Bad input is refused before the first slow run.
    limits = {"max_punctuation": max_punctuation, "max_gzip_ratio": max_gzip_ratio}
    gold = {str(corpus): read_gold(nlp, corpus, **limits) for corpus in corpora}
    groups = {name: _group(records, group) for name, records in gold.items() if group is not None}
    rules = _stages_of(nlp)[-1].rules
    results: dict[str, dict[str, Any]] = {}
    report: list[str] = []
    for name, records in gold.items():
        examples = predict(nlp, records)
        results[name] = figures = {"format": _FORMAT, **_score(nlp, examples)}
        if groups:
            figures["groups"] = {
                key: _score(nlp, [examples[n] for n in own]) for key, own in groups[name].items()
            }
        if genders:
            figures["genders"] = score_genders(examples, rules)
        cases = read_cases(examples, rules) if stages or errors or calibration else []
        if calibration:
            figures["calibration"] = calibration_report(cases)
        unfiltered = _without_filters(nlp, examples) if depth > 1 and (stages or errors) else []
        if stages:
            figures["stages"] = stage_report(cases, stages=depth)
            figures["stages_unfiltered"] = stage_report(unfiltered, stages=depth)
        if errors:
            mistakes = sort_mistakes(cases, unfiltered)
            figures["errors"] = count_mistakes(mistakes)
            report += describe_mistakes(name, mistakes, records)
        typer.echo(printable("".join(tables(name, figures))))
    if output:
        write_atomically(output, json.dumps(results, indent=2) + "\n")
    if chart:
        write_atomically(chart, draw_stages({name: own["stages"] for name, own in results.items()}))
    if errors:
        write_atomically(errors, "\n".join(report))


def read_gold(nlp: Language, corpus: Path, **limits: Any) -> list[Record]:
    report = Report()
    records = read_records(corpus, lang=str(nlp.lang), report=report, **limits)
    show_report(report)
    return records


def predict(nlp: Language, records: Sequence[Record]) -> list[Example]:
    docs = nlp.pipe((record.text for record in records), batch_size=32)
    return [Example(doc, record_to_doc(each, nlp)) for doc, each in zip(docs, records, strict=True)]


def _stages_of(nlp: Language) -> list[Stage]:
    return [component for _, component in nlp.pipeline if isinstance(component, Stage)]


def _score(nlp: Language, examples: Sequence[Example]) -> dict[str, Any]:
    # The two rankers have the same scorer, and the last of them has the last word.
    scored = {stage.scorer: stage for stage in _stages_of(nlp) if stage.scorer}
    scores = {key: x for stage in scored.values() for key, x in stage.score(examples).items()}
    scores.pop(SPACY_TABLE, None)
    return {"texts": len(examples), **dict(sorted(scores.items()))}


def _group(records: Sequence[Record], expression: str) -> dict[str, list[int]]:
    """The records' numbers, by the expression's first group, or else by all that it matches."""
    try:
        pattern = re.compile(expression)
    except re.error as error:
        raise AnaphoraError(f"--group {expression} is no regular expression: {error}.") from error
    groups: dict[str, list[int]] = {}
    for n, record in enumerate(records):
        match = pattern.search(record.id)
        key = match and match[min(pattern.groups, 1)]
        groups.setdefault(key or "(no match)", []).append(n)
    if list(groups) == ["(no match)"]:
        raise AnaphoraError(f"--group {expression} matches no id. The first is {records[0].id!r}.")
    return dict(sorted(groups.items()))


def _without_filters(nlp: Language, examples: Sequence[Example]) -> list[Case]:
    """Runs the stages again, from candidate_finder on, and so replaces the predictions."""
    stages = _stages_of(nlp)
    finder = next(stage for stage in stages if isinstance(stage, CandidateFinder))
    own, finder.filter = finder.filter, lambda table, pairs: np.ones(len(pairs.anaphor), dtype=bool)
    try:
        docs = [example.predicted for example in examples]
        for stage in stages[stages.index(finder) :]:
            docs = list(stage.pipe(docs))
    finally:
        finder.filter = own
    return read_cases(examples, stages[-1].rules)


def _check_outputs(paths: Sequence[Path | None], corpora: Sequence[Path], pipeline: Path) -> None:
    taken = {corpus.resolve() for corpus in corpora}
    for path in filter(None, paths):
        if path.is_dir() or path.resolve() in taken:
            raise AnaphoraError(f"{path} is a folder, a corpus or another output. Name a new file.")
        taken.add(path.resolve())
        for corpus in corpora:
            protect_corpus(corpus, path)
        if path.name in ("meta.json", "config.cfg") and path.parent.resolve() == pipeline.resolve():
            raise AnaphoraError(f"{path} is part of the pipeline. Name a new file.")
