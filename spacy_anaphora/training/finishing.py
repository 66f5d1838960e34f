"""What follows `spacy train`: assembling a pipeline, calibrating it, and shipping its weights."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example

from ..decoding.entity_pool import EntityPool
from ..decoding.local_pool import SHIPPED, LocalPool
from ..errors import AnaphoraError
from ..files import write_atomically
from ..pipeline.partition_ranker import PartitionRanker
from ..pipeline.presets import add_pipes
from ..pipeline.stage import LearnedStage
from ..systems.neural.growing import blend
from ..weights import own_path
from .parsed_corpus import ParsedCorpus


def assemble(
    base: str,
    antecedents: Path,
    output: Path,
    *,
    partitions: Path | None,
    preset: str,
    start: Path | None = None,
) -> None:
    """Without `partitions`, the partition_ranker is the one that `preset` ships."""
    if output.exists() and not (output / "config.cfg").is_file() and any(output.iterdir()):
        raise AnaphoraError(f"{output} holds files that are not a pipeline. Name another folder.")
    nlp, trained = spacy.load(base), spacy.load(antecedents)
    if start:
        _blend(trained, spacy.load(start))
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


def _blend(*pipelines: Language) -> None:
    rankers: Any = [dict(each.pipeline).get("antecedent_ranker") for each in pipelines]
    if not all(each and each.model.name == "mention_ranker" for each in rankers):
        raise AnaphoraError("To be blended, both pipelines must have the feature network.")
    blend(*(each.model for each in rankers))


def calibrate(pipeline: Path, corpus: Path) -> int:
    """Refit the probabilities of a saved pipeline in place, and count the texts used."""
    nlp = spacy.load(pipeline)
    ranker = dict(nlp.pipeline).get("partition_ranker")
    if not isinstance(ranker, PartitionRanker) or not isinstance(
        ranker.pool, LocalPool | EntityPool
    ):
        raise AnaphoraError(f"{pipeline} has no partition_ranker with the default pool.")
    gold = DocBin().from_disk(corpus).get_docs(nlp.vocab)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold]
    if not examples:
        raise AnaphoraError(f"{corpus} holds no documents.")
    ranker.pool_state = ranker.pool.calibrate(ranker.read_judged(nlp, examples), ranker.pool_state)
    ranker.to_disk(pipeline / ranker.name)
    return len(examples)


def fit_partitions(
    base: str,
    corpora: Sequence[Path],
    *,
    preset: str,
    spared: Path | None,
    cache: Path,
    trust: float = 1.0,
) -> tuple[Path, int]:
    """Fit a preset's shipped partition_ranker. Returns its file, and the number of texts.

    Of a corpus that the recipe `spared` lists, only the texts that it kept out are read.
    """
    if preset not in SHIPPED:
        raise AnaphoraError(f"The preset is {preset!r}. Choose {', '.join(SHIPPED)}.")
    steps = spacy.util.load_config(spared).get("recipe", {}).get("spared") if spared else {}
    if steps is None:
        raise AnaphoraError(f"{spared} has no `spared` in a [recipe], as configs/student.cfg has.")
    nlp = add_pipes(spacy.blank(spacy.load(base).meta["lang"]), preset)
    examples = [
        example
        for corpus in corpora
        for example in islice(
            ParsedCorpus(corpus, [base], cache, "all")(nlp), 0, None, steps.get(corpus.stem)
        )
    ]
    ranker = nlp.get_pipe("partition_ranker")
    assert isinstance(ranker, PartitionRanker)
    assert isinstance(ranker.pool, LocalPool)
    ranker.initialize(lambda: examples, nlp=nlp)
    if trust != 1:
        texts = ranker.read_judged(nlp, examples)
        ranker.pool_state = ranker.pool.trusting(texts, ranker.pool_state, trust)
    return _ship(ranker), len(examples)


def ship(pipeline: Path) -> Iterator[Path]:
    """Copy each component's weights into the package, and yield the file."""
    for _, component in spacy.load(pipeline).pipeline:
        if isinstance(component, LearnedStage) and component.weights_name:
            yield _ship(component)


def _ship(component: LearnedStage) -> Path:
    file = own_path(component.weights_name, component.rules.code)
    write_atomically(file, component.to_bytes())
    return file
