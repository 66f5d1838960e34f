"""Fit the link probabilities of a pipeline to a corpus, in place. No link or cluster changes."""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.decoding.entity_pool import EntityPool
from spacy_anaphora.pipeline.partition_ranker import PartitionRanker


def calibrate(
    pipeline: Annotated[Path, typer.Argument(help="The output of assemble.py.")],
    corpus: Annotated[Path, typer.Argument(help="A .spacy file that it was not trained on.")],
) -> None:
    nlp = spacy.load(pipeline)
    ranker = dict(nlp.pipeline).get("partition_ranker")
    if not isinstance(ranker, PartitionRanker) or not isinstance(ranker.pool, EntityPool):
        raise AnaphoraError(f"{pipeline} has no partition_ranker with the default pool.")
    gold = DocBin().from_disk(corpus).get_docs(nlp.vocab)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold]
    if not examples:
        raise AnaphoraError(f"{corpus} holds no documents.")
    ranker.pool_state = ranker.pool.calibrate(ranker.read_judged(nlp, examples), ranker.pool_state)
    ranker.to_disk(pipeline / ranker.name)
    print(f"Calibrated {pipeline} on {len(examples)} texts.")


if __name__ == "__main__":
    run(calibrate)
