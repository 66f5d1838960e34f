"""The default antecedent model: a neural mention ranker with a "no antecedent" option."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import srsly
from thinc.api import Model, use_ops

from ...document.annotation import Candidates, Floats
from ..base import AntecedentModel, Problem
from .encoding import Chunk, encode_chunks, lay_out, rows_of_one_language
from .growing import ZERO_ATTRS
from .lexicon import Lexicon
from .mention_features import TRAITS, MentionFacts, mention_vectors
from .network import Backprop, Inputs, build_network

# Pairs are scored this many at a time, which keeps memory flat and the arrays in cache.
_CHUNK = 8192


def build_mention_ranker(mention_width: int, pair_width: int) -> AntecedentModel:
    # The features are NumPy arrays, so the model stays on the CPU beside a base on a GPU.
    with use_ops("numpy"):
        network = build_network(mention_width=mention_width, pair_width=pair_width)
        attrs: dict[str, Any] = {"weights": "mention_ranker", "lexicon": {}, "features": {}}
        attrs["forget_language"] = _forget_language
        attrs |= ZERO_ATTRS
        return Model("mention_ranker", _forward, init=_init, layers=[network], attrs=attrs)


def read_lexicon(saved_model: bytes) -> dict[str, Any]:
    """The lexicon of a saved mention ranker, whatever the widths of its network."""
    return srsly.msgpack_loads(srsly.msgpack_loads(saved_model)["attrs"][0]["lexicon"])


def _init(model: Model, X: Problem, Y: None = None) -> None:
    table, pairs = X
    facts = MentionFacts(table, Lexicon(**model.attrs["lexicon"]))
    layout = model.attrs["features"] = lay_out(facts, pairs)
    mention_rows, pair_rows = (sum(layout[part].values()) for part in ("mention", "pair"))
    model.layers[0].initialize(X=(mention_rows, mention_vectors(facts).shape[1], pair_rows))


def _forget_language(model: Model) -> None:
    network = model.layers[0]
    embed, read = network.get_ref("embed_mention"), network.get_ref("read_vectors").layers[-1]
    table, weights = np.array(embed.get_param("E")), np.array(read.get_param("W"))
    table[rows_of_one_language(model.attrs["features"])] = 0
    weights[:, :-TRAITS] = 0
    embed.set_param("E", cast(Any, table))
    read.set_param("W", cast(Any, weights))


def _forward(model: Model, problem: Problem, is_train: bool) -> tuple[Floats, Backprop]:
    table, pairs = problem
    facts = MentionFacts(table, Lexicon(**model.attrs["lexicon"]))
    vectors = mention_vectors(facts)
    return score_pairs(model, facts, pairs, lambda chunk: vectors[chunk.mentions], is_train)


def score_pairs(
    model: Model,
    facts: MentionFacts,
    pairs: Candidates,
    vectors_of: Callable[[Chunk], Floats],
    is_train: bool,
) -> tuple[Floats, Backprop]:
    """Run the model's network. `vectors_of` gives a vector for each mention of a chunk."""
    scores = np.empty(len(pairs.anaphor), dtype=np.float32)
    callbacks = []
    for chunk in encode_chunks(facts, pairs, model.attrs["features"], _CHUNK):
        inputs = Inputs(
            chunk.mention_rows,
            vectors_of(chunk),
            chunk.anaphor,
            chunk.candidate,
            chunk.pair_rows,
        )
        scores[chunk.pairs], callback = model.layers[0](inputs, is_train)
        if is_train:
            callbacks.append((chunk.pairs, callback))

    def backprop(d_scores: Floats) -> None:
        for own, callback in callbacks:
            callback(d_scores[own])

    return scores, backprop
