"""Stage 3: score the candidates, and link each anaphor to the best, its antecedent, or to none."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.training import Example, validate_examples
from thinc.api import Optimizer, set_dropout_rate

from .. import weights
from ..decoding.likelihood import marginal_loss, normalise
from ..decoding.partition import Ranking, resolve
from ..decoding.pool import System
from ..document.annotation import Candidates, Ints
from ..document.zero_storage import has_zeros
from ..errors import AnaphoraError
from ..lang.base import RulesSource
from ..mentions.supervision import Gold, label_pairs, read_gold
from ..mentions.table import MentionTable
from ..mentions.zeros import add_zeros
from ..systems.base import AntecedentModel, Problem
from .batch import Batch
from .examples import annotated_batches, gold_examples, on_view
from .stage import LearnedStage, Scorer

LexiconBuilder = Callable[[Iterable[tuple[MentionTable, Ints]]], Any]


class AntecedentRanker(LearnedStage):
    factory = "antecedent_ranker"

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: AntecedentModel,
        decoding: System,
        rules: RulesSource | None,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, rules, scorer)
        self.model, self.decoding = model, decoding
        self.weights_name = model.attrs.get("weights", "")
        self.has_weights = not self.weights_name
        self._preferred: dict[str, Callable[[], AntecedentModel]] = model.attrs.get("preferred", {})
        for preferred in self._preferred:
            if weights.shipped_path(preferred, self.rules.code).is_file():
                self.weights_name = preferred
        # Weights go into a copy, so that a failed load leaves no half-loaded model.
        self._untrained = deepcopy(model)

    @property
    def is_trainable(self) -> bool:
        return any(layer.param_names or layer.shims for layer in self.model.walk())

    def pose(self, batch: Batch, with_zeros: bool | None = None) -> Problem:
        """What the model scores: by default, the dropped subjects too if it was trained on any."""
        table, pairs = self.read_problem(batch)
        if with_zeros is None:
            ranks_zeros = self.model.attrs.get("ranks_zeros")
            with_zeros = self.rules.drops_subjects and ranks_zeros and ranks_zeros(self.model)
        return add_zeros(table, pairs, batch.zeros) if with_zeros else (table, pairs)

    def decide(self, batch: Batch) -> Batch:
        self.ensure_weights()
        table, pairs = self.pose(batch)
        probability, _ = normalise(pairs.anaphor, self.model.predict((table, pairs)))
        ranked = replace(pairs, probability=probability.astype(np.float32))
        ranking = Ranking(table, ranked)
        return batch.resolved(table, ranked, resolve(ranking, self.decoding(ranking)))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        lexicon: LexiconBuilder | None = None,
        fine_tune: bool = False,
        start_from: Path | None = None,
    ) -> None:
        """Start from random weights, or with `fine_tune` from the present ones.

        Without gold data, as in a bare `nlp.initialize()`, nothing changes. Without `lexicon`,
        the present or the shipped one is kept. `start_from` is a weights file to start from: a
        checkpoint, or that of another language, for what it knows of languages in general.
        """
        examples = gold_examples(get_examples, nlp)
        if not examples:
            return
        if fine_tune:
            if lexicon is not None or start_from is not None:
                raise AnaphoraError(
                    "Fine-tuning keeps the present weights, with their lexicon. "
                    "Leave out `lexicon` and `start_from`, or set `fine_tune` to false."
                )
            self.ensure_weights()
            return
        model = deepcopy(self._untrained)
        if start_from is not None:
            file = Path(start_from)
            payload, language = self.read_foreign(file)
            model = self._load(payload, str(file))
            if language != self.rules.code and "forget_language" in model.attrs:
                model.attrs["forget_language"](model)
        if lexicon is not None:
            entities = ((table, gold.entity) for table, _, gold in self._read_gold(nlp, examples))
            model.attrs["lexicon"] = vars(lexicon(entities))
        elif "lexicon" in model.attrs:
            present = self.model.attrs["lexicon"]
            if start_from is not None and language == self.rules.code:
                present = model.attrs["lexicon"]
            model.attrs["lexicon"] = present or self._shipped_lexicon()
        learns_zeros = "add_columns" in model.attrs and self.rules.drops_subjects
        learns_zeros = learns_zeros and any(has_zeros(each.reference) for each in examples)
        if start_from is None or learns_zeros:
            sample = next(self._read_gold(nlp, examples[:1], with_zeros=learns_zeros))[:2]
            if start_from is None:
                model.initialize(X=sample)
            else:
                model.attrs["add_columns"](model, sample)
        if "fit" in model.attrs:
            batches = self._read_gold(nlp, examples)
            model.attrs["fit"](model, ((each[0], label_pairs(*each)) for each in batches))
        self._use(model)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "AntecedentRanker.update")
        if not examples or not self.is_trainable:
            return losses
        self.ensure_weights()
        examples = [on_view(example, self.view_for(example.predicted)) for example in examples]
        table, pairs = self.pose(self.read([example.predicted for example in examples]))
        gold = read_gold(table, [example.reference for example in examples])
        labels = label_pairs(table, pairs, gold)
        if not len(labels.is_right):
            return losses
        set_dropout_rate(self.model, drop)
        scores, backprop = self.model.begin_update((table, labels.pairs))
        loss, gradient = marginal_loss(
            labels.pairs.anaphor, scores, labels.is_right, labels.is_judged
        )
        backprop(gradient)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)
        if "steps" in self.model.attrs:
            self.model.attrs["steps"] += 1

    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """A bare generator, which is how spaCy drives it."""
        with self.model.use_params(params):
            yield

    def dump_state(self) -> bytes:
        self.ensure_weights()
        return self.model.to_bytes()

    def set_weights(self, payload: bytes, source: str) -> None:
        self._use(self._load(payload, source))

    def _use(self, model: AntecedentModel) -> None:
        self.model, self.weights_name = model, model.attrs.get("weights", "")
        self.has_weights = True

    def _load(self, payload: bytes, source: str) -> AntecedentModel:
        try:
            build = self._preferred and self._preferred.get(_model_name(payload))
            return (build() if build else deepcopy(self._untrained)).from_bytes(payload)
        except AnaphoraError:
            raise
        except ValueError as error:
            raise AnaphoraError(
                f"{source} does not fit the model in the config of {self.name}. Use the model "
                "settings that the weights were trained with, or train the component."
            ) from error

    def _shipped_lexicon(self) -> dict[str, Any]:
        """For a language that has none, an empty one: the model then learns from grammar alone."""
        from ..systems.neural.lexicon import NO_WORDS
        from ..systems.neural.model import read_lexicon

        file = weights.shipped_path(self._untrained.attrs["weights"], self.rules.code)
        return read_lexicon(self.read_payload(file)) if file.is_file() else vars(NO_WORDS)

    def _read_gold(
        self, nlp: Language | None, examples: list[Example], *, with_zeros: bool = False
    ) -> Iterator[tuple[MentionTable, Candidates, Gold]]:
        for docs, references in annotated_batches(nlp, self, examples):
            table, pairs = self.pose(self.read(docs), with_zeros)
            yield table, pairs, read_gold(table, references)


def _model_name(payload: bytes) -> str:
    return srsly.msgpack_loads(payload)["nodes"][0]["name"]
