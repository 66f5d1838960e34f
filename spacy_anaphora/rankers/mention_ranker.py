"""The default antecedent model: a neural mention ranker with a "no antecedent" option."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import srsly
from thinc.api import Model, use_ops

from ..document.annotation import Candidates, Floats
from ..errors import AnaphoraError
from ..features.columns import Column, encode
from ..features.lexicon import Lexicon
from ..features.mention import MentionFacts, mention_columns, mention_vectors
from ..features.pair import PairFeatures
from .base import AntecedentModel, Problem
from .network import Backprop, Inputs, build_network

# Pairs are scored this many at a time, which keeps memory flat and the arrays in cache.
_CHUNK = 8192


def build_mention_ranker(mention_width: int, pair_width: int) -> AntecedentModel:
    # The features are NumPy arrays, so the model stays on the CPU beside a base on a GPU.
    with use_ops("numpy"):
        network = build_network(mention_width=mention_width, pair_width=pair_width)
        attrs: dict[str, Any] = {"weights": "mention_ranker", "lexicon": {}, "features": {}}
        return Model("mention_ranker", _forward, init=_init, layers=[network], attrs=attrs)


def read_lexicon(saved_model: bytes) -> dict[str, Any]:
    """The lexicon of a saved mention ranker, whatever the widths of its network."""
    return srsly.msgpack_loads(srsly.msgpack_loads(saved_model)["attrs"][0]["lexicon"])


def _init(model: Model, X: Problem, Y: None = None) -> None:
    table, pairs = X
    facts = MentionFacts(table, Lexicon(**model.attrs["lexicon"]))
    of_mentions, of_pairs = _sizes(mention_columns(facts)), _sizes(PairFeatures(facts)(pairs))
    model.attrs["features"] = {"mention": of_mentions, "pair": of_pairs}
    sizes = sum(of_mentions.values()), mention_vectors(facts).shape[1], sum(of_pairs.values())
    model.layers[0].initialize(X=sizes)


def _forward(model: Model, problem: Problem, is_train: bool) -> tuple[Floats, Backprop]:
    table, pairs = problem
    facts = MentionFacts(table, Lexicon(**model.attrs["lexicon"]))
    mention_rows = _encode(model, "mention", mention_columns(facts))
    vectors, pair_features = mention_vectors(facts), PairFeatures(facts)
    scores = np.empty(len(pairs.anaphor), dtype=np.float32)
    callbacks = []
    for chunk in _chunks(pairs):
        some = Candidates(pairs.anaphor[chunk], pairs.candidate[chunk])
        used, index = np.unique(np.stack([some.anaphor, some.candidate]), return_inverse=True)
        anaphor, candidate = index.reshape(2, -1)
        pair_rows = _encode(model, "pair", pair_features(some))
        inputs = Inputs(mention_rows[used], vectors[used], anaphor, candidate, pair_rows)
        scores[chunk], callback = model.layers[0](inputs, is_train)
        if is_train:
            callbacks.append((chunk, callback))

    def backprop(d_scores: Floats) -> None:
        for chunk, callback in callbacks:
            callback(d_scores[chunk])

    return scores, backprop


def _chunks(pairs: Candidates) -> Iterator[slice]:
    """No anaphor's list is cut, because some features compare its candidates."""
    edges = np.unique(np.searchsorted(pairs.anaphor, pairs.anaphor[::_CHUNK])).tolist()
    return map(slice, edges, [*edges[1:], len(pairs.anaphor)])


def _sizes(columns: dict[str, Column]) -> dict[str, int]:
    return {name: size for name, (_, size) in columns.items()}


def _encode(model: Model, part: str, columns: dict[str, Column]) -> Any:
    if list(_sizes(columns).items()) != list(model.attrs["features"][part].items()):
        raise AnaphoraError(
            f"These antecedent_ranker weights were trained on other {part} features than this "
            "release computes. Upgrade spacy_anaphora, or train the component again."
        )
    return encode(columns)
