"""Stage 4: compare several partitions (ways to divide the mentions into clusters), and keep one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..decoding.entity_features import STARTING_WEIGHTS
from ..decoding.entity_pool import EntityPool
from ..decoding.labels import label_entities
from ..decoding.local_pool import SHIPPED, LocalPool
from ..decoding.partition import Ranking, resolve
from ..decoding.pool import Judged, Pool, System
from ..decoding.ranking_svm import fit_weights, pick_best
from ..decoding.zeros import overt_clusters, overt_stand_ins
from ..document import storage
from ..document.annotation import Ints
from ..document.entity_storage import Entities
from ..document.results import Cluster
from ..document.view import View, view_of
from ..errors import AnaphoraError
from ..lang.base import RulesSource
from ..mentions.supervision import read_gold
from ..mentions.zeros import overt_table, restore_ranking
from ..weights import shipped_path
from .antecedent_ranker import AntecedentRanker
from .batch import Batch
from .evaluation.comparison import Comparison
from .evaluation.partitions import get_measure, score_partitions
from .examples import annotated_batches, gold_examples
from .stage import LOADING, LearnedStage, Scorer


@dataclass(frozen=True)
class RankedPartition:
    """One way to group a Doc's mentions. Scores compare only within that Doc."""

    system: str
    score: float
    clusters: tuple[Cluster, ...]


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
        if not isinstance(pool, Pool | Mapping):
            raise AnaphoraError(
                f"The `pool` of {name} is {pool!r}. It takes a registered function that returns "
                "a pool, or systems by name."
            )
        self.pool = pool if isinstance(pool, Pool) else Pool(pool)
        self.weights_name = self.pool.weights_name
        self.weights: dict[str, float] = {}
        self.pool_state: dict[str, Any] = {}
        self._local_pool = pool if isinstance(pool, LocalPool) else None
        self.edit_weights: dict[str, float] = {}

    def decide(self, batch: Batch) -> Batch:
        self.ensure_weights()
        ranking = self._read_ranking(batch)
        best = self.pool.decide(ranking, self.pool_state, self.weights)
        resolution = replace(resolve(ranking, best), calibration=self.edit_weights)
        batch = batch.resolved(ranking.table, ranking.pairs, resolution)
        if best.speakers is not None:
            batch.speakers = overt_stand_ins(ranking.table, resolution.cluster, best.speakers)
        return batch

    def rank(self, doc: Doc) -> tuple[RankedPartition, ...]:
        """Every partition that the pool proposes, the best first. The Doc is left as it is.

        Of equal scores, the system that the pool lists first comes first.
        """
        self.ensure_weights()
        batch = self.read_cleaned([doc])
        ranking, (cleaned,) = self._read_ranking(batch), batch.views
        partitions, (scores,) = self.pool.rank(ranking, self.pool_state, self.weights)
        systems, left = list(partitions.items()), list(range(len(scores)))
        ranked = []
        while left:
            n = left.pop(int(pick_best(scores[left])))
            name, partition = systems[n]
            cluster = overt_clusters(ranking.table, partition.cluster)
            (entities,) = label_entities(self.read_table(batch), cluster, None)
            if cleaned:
                entities = entities.moved(cleaned.cleaning.ranges_to_original)
            clusters = _as_clusters(doc, cluster, entities)
            ranked.append(RankedPartition(name, float(scores[n]), clusters))
        return tuple(ranked)

    def describe(self, system: str) -> str:
        """What a system of the pool has learned, such as its tree or its rules, as text."""
        if not hasattr(self.pool, "describe"):
            raise AnaphoraError(f"The pool of {self.name} has no trees or rules to show.")
        self.ensure_weights()
        return self.pool.describe(system, self.pool_state)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cost: float | None = 0.001,
        metric: str = "conll",
        by_rank: bool = False,
    ) -> None:
        """Fit the ranker. Without gold data, as in a bare `nlp.initialize()`, nothing changes.

        The partitions must come from an antecedent_ranker that never saw these examples. The
        options are for pools of whole partitions: `metric` says which of two is better (muc, b3,
        conll or lea), and `fit_weights` explains the rest.
        """
        measure = get_measure(metric)
        examples = gold_examples(get_examples, nlp)
        if not examples:
            return
        is_whole = [storage.read_coverage(each.reference) != "mentions" for each in examples]
        if not any(is_whole):
            raise AnaphoraError(
                f"{self.name} learns from whole clusters, and these texts only have judgements of "
                "single mentions. Freeze it, to keep the shipped weights."
            )
        texts, references = self.read_judged(nlp, examples), [[e.reference] for e in examples]
        self.edit_weights = {}
        if isinstance(self.pool, LocalPool):
            self.weights, self.pool_state, self.has_weights = {}, self.pool.learn(texts), True
            return
        state, proposed = self.pool.fit(texts)
        whole = [n for n in proposed if is_whole[n]]
        quality = []
        for n in whole:
            table, partitions = texts[n][0].table, proposed[n].partitions.values()
            clusters = (overt_clusters(table, each.cluster) for each in partitions)
            scores = score_partitions(Comparison(overt_table(table), references[n]), clusters)
            # A corpus is scored over its mentions, so a long text counts for more.
            size = 1 if by_rank else int((texts[n][1].entity >= 0).sum())
            quality.append([measure(each) * size for each in scores])
        features = {
            name: np.concatenate([proposed[n].features[name] for n in whole])
            for name in proposed[whole[0]].features
        }
        self.weights = fit_weights(features, np.array(quality), cost=cost, by_rank=by_rank)
        self.pool_state, self.has_weights = state, True

    def read_judged(self, nlp: Language | None, examples: list[Example]) -> list[Judged]:
        texts = []
        for docs, references in annotated_batches(nlp, self, examples, size=1):
            ranking = self._read_ranking(self.read(docs))
            texts.append((ranking, read_gold(ranking.table, references)))
        return texts

    def dump_state(self) -> bytes:
        self.ensure_weights()
        edits = {"edits": self.edit_weights} if self.edit_weights else {}
        return srsly.msgpack_dumps({"weights": self.weights, "pool": self.pool_state} | edits)

    def set_weights(self, payload: bytes, source: str) -> None:
        saved = srsly.msgpack_loads(payload)
        self.weights, self.pool_state = saved["weights"], saved["pool"]
        self.edit_weights = saved.get("edits", {})
        if self._local_pool:
            # The weights of a pool of whole partitions bring that pool, and so keep their answers.
            is_whole = self.weights and "links" in self.pool_state
            self.pool = (
                EntityPool(merge="plain" in self.pool_state) if is_whole else self._local_pool
            )

    def ensure_weights(self) -> None:
        with LOADING:
            takes_shipped = self._local_pool and not self.has_weights
            if takes_shipped and not self.shipped_file().is_file():
                self.pool_state, self.has_weights = {"features": STARTING_WEIGHTS}, True
            super().ensure_weights()
            if takes_shipped and (file := self.shipped_edits()) and file.is_file():
                self.edit_weights = srsly.msgpack_loads(self.read_payload(file))

    def shipped_edits(self) -> Path | None:
        """Where the calibration of replacements is shipped: beside the weights that it corrects."""
        stages = nlp.components if (nlp := self.host.nlp) else []
        names = (each.weights_name for _, each in stages if isinstance(each, AntecedentRanker))
        return next((shipped_path(f"{name}_edits", self.rules.code) for name in names), None)

    def shipped_file(self) -> Path:
        """For the local pool: the preset's own, else the default's, which may be missing too."""
        if not self._local_pool:
            return super().shipped_file()
        own = shipped_path(self.weights_name, self.rules.code)
        return own if own.is_file() else shipped_path(SHIPPED["default"], self.rules.code)

    def _read_ranking(self, batch: Batch) -> Ranking:
        table, pairs = self.read_problem(batch)
        if pairs.probability is None:
            raise self.missing("antecedent_ranker")
        return Ranking(*(batch.ranked or restore_ranking(table, pairs, batch.zeros)))


def _as_clusters(doc: Doc, cluster: Ints, entities: Entities) -> tuple[Cluster, ...]:
    """The Doc's own Mention objects, grouped another way."""
    stored = view_of(doc)
    assert stored is not None and stored.resolution is not None
    view = View(doc, stored.stored)
    view.mentions, view.resolution = stored.mentions, replace(stored.resolution, cluster=cluster)
    view.entities = entities
    return view.clusters
