"""The network of the mention ranker, which is also the head on the small encoder.

Each mention is encoded once. A pair's hidden layer is the sum of a projection of the anaphor, one
of the candidate, the product of two more, and the embeddings of the pair's own features, so a
pair costs a few vector additions and one small matrix product.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import Dropout, LayerNorm, Linear, Model, Relu, chain

from ...document.annotation import Floats, Ints

Backprop = Callable[[Any], Any]
Rows = NDArray[np.int32]

# Whole features are dropped at this fraction of the rate for hidden units.
_FEATURE_DROPOUT = 0.3
# A sum of this many numbers stays in the processor's cache while its columns are added.
_CACHED_NUMBERS = 32_768


@dataclass(frozen=True)
class Inputs:
    """`anaphor` and `candidate` index the mentions; the `*_rows` index embedding tables."""

    mention_rows: Rows
    mention_vectors: Floats
    anaphor: Ints
    candidate: Ints
    pair_rows: Rows


def build_network(
    *, mention_width: int, pair_width: int, on_encoder: bool = False
) -> Model[Inputs, Floats]:
    """Gives each pair a score; "no antecedent" scores 0.

    `on_encoder` gives it the shape of the teacher's head: mentions are normalised, and a third
    projection of each is matched with the other's directly.
    """
    activation = chain(LayerNorm(mention_width), _gelu()) if on_encoder else _rectifier()
    projections = Linear((6 if on_encoder else 4) * pair_width, mention_width)
    layers: dict[str, Model] = {
        "embed_mention": _sum_of_embeddings(mention_width),
        "read_vectors": chain(Dropout(0.0), Linear(mention_width)),
        "project": chain(activation, Dropout(0.0), projections),
        "embed_pair": _sum_of_embeddings(pair_width),
        "score": chain(_rectifier(), Relu(pair_width, pair_width), Linear(1, pair_width)),
    }
    return Model("pair_scorer", _forward, init=_init, layers=list(layers.values()), refs={**layers})


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    """X: (rows of the mention table, width of a mention's vector, rows of the pair table)."""
    mention_rows, vector_width, pair_rows = X
    model.get_ref("embed_mention").set_dim("nV", mention_rows, force=True)
    model.get_ref("embed_pair").set_dim("nV", pair_rows, force=True)
    model.get_ref("read_vectors").layers[-1].set_dim("nI", vector_width, force=True)
    for layer in model.walk():
        if layer.param_names:
            layer.initialize()


def _forward(model: Model, inputs: Inputs, is_train: bool) -> tuple[Floats, Backprop]:
    ops: Any = model.ops
    embed_mention, read_vectors, project, embed_pair, score = model.layers
    embedded, back_embedded = embed_mention(inputs.mention_rows, is_train)
    read, back_read = read_vectors(inputs.mention_vectors, is_train)
    projected, back_projected = project(embedded + read, is_train)
    as_anaphor, as_candidate = (np.ascontiguousarray(half) for half in np.hsplit(projected, 2))
    width = embed_pair.get_dim("nO")
    own, query, seeks = np.hsplit(as_anaphor[inputs.anaphor], [width, 2 * width])
    other, key, offers = np.hsplit(as_candidate[inputs.candidate], [width, 2 * width])
    hidden, back_hidden = embed_pair(inputs.pair_rows, is_train)
    hidden += own
    hidden += other
    hidden += query * key
    scores, back_scores = score(hidden, is_train)
    scores[:, 0] += np.einsum("ij,ij->i", seeks, offers) / width**0.5

    def backprop(d_scores: Floats) -> None:
        d_hidden = back_scores(d_scores[:, None])
        back_hidden(d_hidden)
        d_halves = np.zeros((2, *as_anaphor.shape), dtype=np.float32)
        for d_half, rows, partner, match in zip(
            d_halves, (inputs.anaphor, inputs.candidate), (key, query), (offers, seeks), strict=True
        ):
            d_match = d_scores[:, None] * match / width**0.5
            d_pairs = np.hstack([d_hidden, d_hidden * partner, d_match])
            ops.scatter_add(d_half, rows.astype(np.int32), d_pairs)
        d_mentions = back_projected(np.hstack(list(d_halves)))
        back_embedded(d_mentions)
        back_read(d_mentions)

    return scores[:, 0], backprop


def _rectifier() -> Model:
    return Model("rectifier", _rectify)


def _rectify(model: Model, X: Floats, is_train: bool) -> tuple[Floats, Backprop]:
    Y = np.maximum(X, 0)
    return Y, lambda dY: dY * (Y > 0)


def _gelu() -> Model:
    return Model("gelu", _apply_gelu)


def _apply_gelu(model: Model, X: Any, is_train: bool) -> tuple[Floats, Backprop]:
    return model.ops.gelu(X), lambda dY: model.ops.backprop_gelu(dY, X)


def _sum_of_embeddings(width: int) -> Model:
    return Model(
        "sum_of_embeddings",
        _sum_rows,
        init=_init_table,
        dims={"nO": width, "nV": None},
        params={"E": None},
        attrs={"dropout_rate": 0.0},
    )


def _init_table(model: Model, X: Any = None, Y: Any = None) -> None:
    shape = model.get_dim("nV") + 1, model.get_dim("nO")
    table: Any = np.random.normal(0, 0.03, shape).astype(np.float32)
    table[-1] = 0
    model.set_param("E", table)


def _sum_rows(model: Model, rows: Rows, is_train: bool) -> tuple[Floats, Backprop]:
    """Dropout replaces whole features by the table's last row, which stays zero."""
    ops: Any = model.ops
    table: Any = model.get_param("E")
    rate = model.attrs["dropout_rate"] * _FEATURE_DROPOUT * is_train
    if rate:
        rows = np.where(np.random.random(rows.shape) < rate, len(table) - 1, rows).astype(np.int32)
    # A column at a time is twice as fast as thinc's gather_add, which calls BLAS for every row.
    total = np.zeros((len(rows), table.shape[1]), dtype=np.float32)
    step = max(_CACHED_NUMBERS // table.shape[1], 1)
    for start in range(0, len(rows), step):
        block = total[start : start + step]
        for column in rows[start : start + step].T:
            block += table.take(column, axis=0)
    if rate:
        total /= 1 - rate

    def backprop(d_total: Floats) -> None:
        d_table = np.zeros_like(table)
        for column in np.ascontiguousarray(rows.T):
            ops.scatter_add(d_table, column, d_total)
        d_table[-1] = 0
        model.inc_grad("E", d_table / (1 - rate))

    return total, backprop
