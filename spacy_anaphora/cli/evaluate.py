"""The evaluate command: run a pipeline on the raw text of annotated corpora, and score it."""

import json
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language
from spacy.training import Example
from wasabi import table

from ..corpora.docs import record_to_doc
from ..corpora.formats import read_corpus
from ..corpora.report import Report, broken
from ..errors import AnaphoraError
from ..files import write_atomically
from ..pipeline.presets import add_pipes
from ..pipeline.stage import Stage

_ROWS = {
    "MUC": "muc",
    "B3": "b3",
    "CEAF-e": "ceafe",
    "CoNLL": "conll",
    "CoNLL, exact spans": "conll_exact",
    "Third-person pronouns": "pronoun",
    "  personal": "personal",
    "  possessive": "possessive",
    "  reflexive": "reflexive",
    "Relative pronouns": "relative",
    "Judged pairs": "judged",
    "Anaphors found": "anaphor",
    "Antecedent a candidate": "candidate",
}


def evaluate(
    pipeline: Annotated[str, typer.Argument(help="The name or folder of a spaCy pipeline.")],
    corpora: Annotated[list[Path], typer.Argument(help="Gold files or folders, in any format.")],
    *,
    preset: Annotated[
        str | None, typer.Option(help="What to add to a pipeline without our components.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Also write the scores as JSON.")] = None,
) -> None:
    """Score a pipeline on annotated corpora, starting from their raw text."""
    nlp = load_resolver(pipeline, preset)
    results = {}
    for corpus in corpora:
        examples = predict(nlp, corpus)
        scorers = {stage.scorer for _, stage in nlp.pipeline if isinstance(stage, Stage)}
        scores = {key: x for scorer in scorers if scorer for key, x in scorer(examples).items()}
        results[str(corpus)] = dict(sorted(scores.items()))
        rows = [
            [title, *("" if x is None else f"{100 * x:.1f}" for x in figures)]
            for title, name in _ROWS.items()
            if (figures := [scores.get(f"anaphora_{name}_{part}") for part in "prf"]) != [None] * 3
        ]
        header = [f"{corpus} ({len(examples)} texts)", "P", "R", "F1"]
        typer.echo(
            table(rows, header=header, divider=True, aligns=("l", "r", "r", "r"), max_col=80)
        )
    if output is not None:
        write_atomically(output, json.dumps(results, indent=2) + "\n")


def load_resolver(pipeline: str, preset: str | None) -> Language:
    """The pipeline as it is if it has our components; else with those of the preset."""
    nlp = spacy.load(pipeline)
    if not any(isinstance(component, Stage) for _, component in nlp.pipeline):
        return add_pipes(nlp, preset or "default")
    if preset is not None:
        raise AnaphoraError(f"{pipeline} has anaphora components already. Leave out --preset.")
    return nlp


def predict(nlp: Language, corpus: Path) -> list[Example]:
    report = Report()
    records = list(read_corpus(corpus, lang=str(nlp.lang), report=report))
    if not records:
        raise broken(corpus, None, "it holds no documents.")
    if summary := report.summary():
        typer.echo(summary, err=True)
    docs = nlp.pipe((record.text for record in records), batch_size=32)
    return [Example(doc, record_to_doc(each, nlp)) for doc, each in zip(docs, records, strict=True)]
