"""Label texts with the transformer preset, for the default preset to learn from."""

import shutil
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import DocBin
from spacy.training.corpus import walk_corpus
from tqdm import tqdm

from spacy_anaphora import add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.files import write_atomically
from spacy_anaphora.training.parsed_corpus import ParsedCorpus


def distil(
    base: str,
    train: Annotated[Path, typer.Argument(help="The labelled corpus, copied to the output.")],
    output: Path,
    texts: Annotated[list[Path], typer.Argument(help=".spacy files; their labels are ignored.")],
    cache: Path = Path("corpus/parses"),
) -> None:
    """A file that is labelled already is kept. Delete OUTPUT to start afresh."""
    teacher = add_pipes(spacy.blank(str(spacy.load(base).lang)), "transformer")
    teacher.remove_pipe("partition_ranker")
    shutil.rmtree(output / "given", ignore_errors=True)
    for file in walk_corpus(train, ".spacy"):
        write_atomically(output / "given" / file.name, file.read_bytes())
    for file in texts:
        labelled = output / "model-labelled" / file.name
        if not labelled.exists():
            docs = [each.predicted for each in ParsedCorpus(file, [base], cache, "all")(teacher)]
            stream = tqdm(teacher.pipe(docs, batch_size=8), f"Labelling {file}", len(docs))
            write_atomically(labelled, DocBin(docs=stream).to_bytes())


if __name__ == "__main__":
    run(distil)
