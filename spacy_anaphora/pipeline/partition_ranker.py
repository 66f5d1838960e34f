"""Stage 4: which whole grouping of the mentions is best?"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.training import Example

from ..document import storage
from ..errors import AnaphoraError
from ..partitions.decoding import Ranking, choose, resolve
from ..partitions.pool import Pool, System
from ..partitions.ranking_svm import fit_weights, score_items
from ..scoring.examples import conll_by_doc
from ..training.supervision import read_gold
from .batch import Batch
from .examples import annotated_batches, gold_examples
from .stage import LearnedStage, RulesSource, Scorer


class PartitionRanker(LearnedStage):
    factory = "partition_ranker"

    def __init__(
        self,
        nlp: Language,
        name: str,
        pool: Pool | Mapping[str, System],
        rules: RulesSource | None,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, rules, scorer)
        self.pool = pool if isinstance(pool, Pool) else Pool(pool)
        self.weights_name = self.pool.weights_name
        self.weights: dict[str, float] = {}
        self.pool_state: dict[str, Any] = {}

    def annotate(self, batch: Batch) -> None:
        self.ensure_weights()
        ranking = self._read_ranking(batch)
        proposals = self.pool.propose(ranking, self.pool_state)
        winners = score_items(proposals.features, self.weights).argmax(axis=1)
        best = choose(ranking, list(proposals.partitions.values()), winners)
        batch.write_resolution(resolve(ranking, best), ranking.pairs)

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
        texts, references = [], []
        for docs, own in annotated_batches(nlp, self, examples, size=1):
            ranking = self._read_ranking(self.read(docs))
            texts.append((ranking, read_gold(ranking.table, own)))
            references.append(own)
        state, proposed = self.pool.fit(texts)
        whole = [n for n in proposed if storage.read_coverage(references[n][0]) != "mentions"]
        if not whole:
            raise AnaphoraError(
                f"{self.name} learns from whole clusters, and these texts only have judgements of "
                "single mentions. Freeze it, to keep the shipped weights."
            )
        clusters = {n: [each.cluster for each in proposed[n].partitions.values()] for n in whole}
        quality = [conll_by_doc(texts[n][0].table, clusters[n], references[n]) for n in whole]
        features = {
            name: np.concatenate([proposed[n].features[name] for n in whole])
            for name in proposed[whole[0]].features
        }
        self.weights = fit_weights(features, np.concatenate(quality), cost=cost)
        self.pool_state, self.has_weights = state, True

    def dump_state(self) -> bytes:
        self.ensure_weights()
        return srsly.msgpack_dumps({"weights": self.weights, "pool": self.pool_state})

    def set_weights(self, payload: bytes, source: str) -> None:
        saved = srsly.msgpack_loads(payload)
        self.weights, self.pool_state = saved["weights"], saved["pool"]

    def _read_ranking(self, batch: Batch) -> Ranking:
        table, pairs = self.read_problem(batch)
        if pairs.probability is None:
            raise self.missing("antecedent_ranker")
        return Ranking(table, pairs)
