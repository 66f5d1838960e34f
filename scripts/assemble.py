"""Put trained components on a base pipeline, which gives a pipeline that reads raw text."""

import shutil
from pathlib import Path
from typing import Annotated

import spacy
import typer

from spacy_anaphora import add_pipes
from spacy_anaphora.cli import run


def assemble(
    base: str,
    antecedents: Path,
    output: Path,
    partitions: Annotated[
        Path | None, typer.Option(help="A pipeline with a partition_ranker; else the shipped one.")
    ] = None,
    preset: Annotated[str, typer.Option(help="Whose shipped partition_ranker.")] = "default",
) -> None:
    nlp, trained = spacy.load(base), spacy.load(antecedents)
    # The components read no vectors; spaCy would warn that the source has none.
    trained.vocab.vectors = nlp.vocab.vectors
    for name in trained.pipe_names:
        nlp.add_pipe(name, source=trained)
    ranked = spacy.load(partitions) if partitions else add_pipes(spacy.blank(str(nlp.lang)), preset)
    ranked.vocab.vectors = nlp.vocab.vectors
    nlp.add_pipe("partition_ranker", source=ranked)

    draft = output.with_name(f"{output.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(draft)
    if output.exists():
        shutil.rmtree(output)
    draft.rename(output)
    print(f"Saved the pipeline to {output}")


if __name__ == "__main__":
    run(assemble)
