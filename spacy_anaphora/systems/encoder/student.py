"""The default model: the feature network as a head on a small frozen encoder.

Only the head learns in `spacy train`. The encoder is saved with it, so a pipeline keeps its own.
"""

from typing import Any

import numpy as np
from thinc.api import Model, use_ops

from ...document.annotation import Floats
from ..base import AntecedentModel, Problem
from ..neural.encoding import Chunk
from ..neural.growing import ZERO_ATTRS
from ..neural.lexicon import Lexicon
from ..neural.mention_features import MentionFacts
from ..neural.model import score_pairs
from ..neural.network import Backprop, build_network
from .frozen import FrozenEncoder
from .product import RuntimeOps
from .vectors import LiveVectors

NAME = "student"
"""Of the model, and of its shipped weights."""
MENTION_WIDTH = 384
PAIR_WIDTH = 128


def build_student(threads: int) -> AntecedentModel:
    with use_ops("numpy"):
        head = build_network(mention_width=MENTION_WIDTH, pair_width=PAIR_WIDTH, on_encoder=True)
        for layer in head.walk():
            layer.ops = RuntimeOps()
        attrs: dict[str, Any] = {"weights": NAME, "lexicon": {}, "features": {}, **ZERO_ATTRS}
        attrs["encoder"] = FrozenEncoder(b"", threads)
        return Model(NAME, _forward, layers=[head], attrs=attrs)


def _forward(model: Model, problem: Problem, is_train: bool) -> tuple[Floats, Backprop]:
    table, pairs = problem
    if not len(pairs.anaphor):
        return np.zeros(0, dtype=np.float32), lambda d_scores: None
    vectors = LiveVectors(model.attrs["encoder"].read(table), pairs)

    def vectors_of(chunk: Chunk) -> Floats:
        return vectors.take(chunk.mentions, chunk.mentions[chunk.anaphor[-1]])

    facts = MentionFacts(table, Lexicon(**model.attrs["lexicon"]))
    return score_pairs(model, facts, pairs, vectors_of, is_train)
