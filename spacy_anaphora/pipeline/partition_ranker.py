"""Stage 4: which whole grouping of the mentions is best?"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..document import storage
from ..document.annotation import Floats
from ..errors import AnaphoraError
from ..partitions.decoding import Partition, Ranking, resolve
from ..partitions.features import describe_partitions
from ..partitions.pool import Pool
from ..partitions.ranking_svm import fit_weights, score_items
from ..scoring.examples import conll_by_doc
from .examples import annotated_batches, gold_examples
from .stage import LearnedStage, Scorer


class PartitionRanker(LearnedStage):
    factory = "partition_ranker"
    weights_name = "partition_ranker"

    def __init__(self, nlp: Language, name: str, pool: Pool, scorer: Scorer | None) -> None:
        super().__init__(nlp, name, scorer)
        if not pool:
            raise AnaphoraError(f"The pool of {name} is empty. It needs one system or more.")
        self.pool = pool
        self.weights: dict[str, float] = {}

    def annotate(self, docs: Sequence[Doc]) -> None:
        self.ensure_weights()
        ranking = self._read_ranking(docs)
        table, pairs = ranking.table, ranking.pairs
        partitions = self._propose(ranking)
        scores = score_items(describe_partitions(ranking, partitions), self.weights)
        winner = scores.argmax(axis=1)[table.doc]
        proposed = list(partitions.values())
        best = Partition(
            cluster=np.stack([partition.cluster for partition in proposed])[winner, table.row],
            chosen=np.concatenate(
                [p.chosen[winner[pairs.anaphor[p.chosen]] == n] for n, p in enumerate(proposed)]
            ),
        )
        resolutions = table.split_resolution(resolve(ranking, best))
        for each in zip(docs, table.split(), resolutions, table.split_pairs(pairs), strict=True):
            storage.write_resolution(*each)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cost: float = 0.001,
    ) -> None:
        """Fit the ranker. Without gold data, as in a bare `nlp.initialize()`, nothing changes.

        The partitions must come from an antecedent_ranker that never saw these examples.
        """
        examples = gold_examples(get_examples)
        if not examples:
            return
        examples = [
            each for each in examples if storage.read_coverage(each.reference) != "mentions"
        ]
        if not examples:
            raise AnaphoraError(
                f"{self.name} learns from whole clusters, and these texts only have judgements of "
                "single mentions. Freeze it, to keep the shipped weights."
            )
        features: list[dict[str, Floats]] = []
        quality = []
        for docs, references in annotated_batches(nlp, self, examples):
            ranking = self._read_ranking(docs)
            partitions = self._propose(ranking)
            features.append(describe_partitions(ranking, partitions))
            clusters = [partition.cluster for partition in partitions.values()]
            quality.append(conll_by_doc(ranking.table, clusters, references))
        joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
        self.weights = fit_weights(joined, np.concatenate(quality), cost=cost)
        self.has_weights = True

    def dump_state(self) -> bytes:
        self.ensure_weights()
        return srsly.msgpack_dumps(self.weights)

    def set_weights(self, payload: bytes, source: str) -> None:
        self.weights = srsly.msgpack_loads(payload)

    def _read_ranking(self, docs: Sequence[Doc]) -> Ranking:
        table, pairs = self.read_problem(docs)
        if pairs.probability is None:
            raise self.missing("antecedent_ranker")
        return Ranking(table, pairs)

    def _propose(self, ranking: Ranking) -> dict[str, Partition]:
        return {name: system(ranking) for name, system in self.pool.items()}
