"""Label texts with the transformer preset, for the default preset to learn from."""

import shutil
from pathlib import Path

import spacy
from spacy.tokens import DocBin
from spacy.training.corpus import walk_corpus
from tqdm import tqdm

from ..files import write_atomically
from ..pipeline.presets import add_pipes
from .parsed_corpus import ParsedCorpus


def label_texts(base: str, train: Path, output: Path, texts: list[Path], *, cache: Path) -> None:
    """Fill `output` with a copy of `train`, and with `texts` as the teacher labels them."""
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
