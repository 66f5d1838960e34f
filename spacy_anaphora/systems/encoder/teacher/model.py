"""The encoder and head as one thinc model. Saving it keeps only what was trained, in 16 bits."""

import threading
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
import srsly
import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, get_torch_default_device
from thinc.layers import pytorchwrapper
from torch import Tensor, nn

from ....document.annotation import Floats
from ....errors import AnaphoraError
from ....mentions.table import MentionTable
from ...base import AntecedentModel, Problem
from ...neural.encoding import Layout, encode_chunks, lay_out, ranks_zeros, rows_of_one_language
from ...neural.growing import extend_layout
from ...neural.lexicon import NO_WORDS
from ...neural.mention_features import MentionFacts
from ..frozen import FrozenEncoder
from ..pieces import split_pieces
from .encoder import Encoder
from .head import Head

_CHUNK = 65_536
_RUNNING = threading.Lock()


class PairScorer(nn.Module):
    """Empty until it is built, for training or from saved weights: the encoder is large."""

    def __init__(
        self, source: str | None, layers: int | None, frozen: int, rank: int, bits: int = 32
    ) -> None:
        super().__init__()
        self.source, self.bits = source, bits
        self.is_as_loaded = False
        self._rounded: FrozenEncoder | None = None
        self.shape: dict[str, Any] = {
            "encoder": source,
            "layers": layers,
            "frozen": frozen,
            "rank": rank,
        }

    def build(self, layout: Layout) -> None:
        name = self.source or self.shape["encoder"]
        if name is None:
            raise AnaphoraError(
                "To train from scratch, name an encoder in `model.encoder` of antecedent_ranker. "
                "To start from the shipped weights, set `fine_tune` in [initialize]."
            )
        self.encoder = Encoder(name, **{k: v for k, v in self.shape.items() if k != "encoder"})
        self.head = Head(self.encoder.width, layout)
        self.layout, self.is_as_loaded, self._rounded = layout, False, None
        self.to(get_torch_default_device())

    def add_columns(self, problem: Problem) -> None:
        for part, count in extend_layout(self.layout, problem).items():
            table = getattr(self.head, f"embed_{part}")
            table.weight = nn.Parameter(nn.functional.pad(table.weight.data, (0, 0, 0, count)))
            table.num_embeddings += count

    def forward(self, problem: Problem) -> Tensor:
        table, pairs = problem
        if not len(pairs.anaphor):
            return torch.zeros(0)
        if self.training:
            self.encoder.unmerge()
            self.is_as_loaded, self._rounded = False, None
        return self.score(problem, self.head.summarise(self._encode(table)))

    def _encode(self, table: MentionTable) -> Tensor:
        """In 8 bits where that is asked for and can be done. The graph is built on first use."""
        net = self.encoder.net
        if self.bits == 8 and self.is_as_loaded and net.device.type == "cpu" and find_spec("onnx"):
            from .graph import KINDS, build_graph

            if net.config.model_type in KINDS:
                if self._rounded is None:
                    graph = build_graph(self.encoder, spare_outliers=True)
                    self._rounded = FrozenEncoder(graph, torch.get_num_threads())
                vectors, places = self._rounded(table)
                return torch.from_numpy(vectors[places]).flatten(1)
        return self.encoder(split_pieces(table, self.encoder.tokenizer))

    def score(self, problem: Problem, vectors: Tensor) -> Tensor:
        table, pairs = problem
        chunks = encode_chunks(MentionFacts(table, NO_WORDS), pairs, self.layout, _CHUNK)
        return torch.cat([self.head(vectors[chunk.mentions], chunk) for chunk in chunks])

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}


def build_transformer_ranker(
    encoder: str | None, layers: int | None, frozen: int, rank: int, bits: int = 32
) -> AntecedentModel:
    model = PyTorchWrapper_v3(
        PairScorer(encoder, layers, frozen, rank, bits),
        convert_inputs=_convert_problem,
        convert_outputs=_convert_scores,
        serialize_model=dump_scorer,
        deserialize_model=load_scorer,
    )
    model.init, model._func = _init, _forward
    model.attrs.update(weights="transformer", steps=0, forget_language=_forget_language)
    model.attrs.update(ranks_zeros=_ranks_zeros, add_columns=_add_columns)
    return model


def scorer_of(model: Model) -> PairScorer:
    return model.shims[0]._model


def _forward(model: Model, problem: Problem, is_train: bool) -> tuple[Floats, Callable]:
    """One thread at a time: thinc switches the shared module to training after each prediction."""
    with _RUNNING:
        return pytorchwrapper.forward(model, problem, is_train)


def _init(model: Model, X: Problem, Y: None = None) -> None:
    scorer_of(model).build(lay_out(MentionFacts(X[0], NO_WORDS), X[1]))


def _ranks_zeros(model: Model) -> bool:
    return ranks_zeros(scorer_of(model).layout)


def _add_columns(model: Model, problem: Problem) -> None:
    scorer_of(model).add_columns(problem)


def _forget_language(model: Model) -> None:
    scorer = scorer_of(model)
    scorer.head.embed_mention.weight.data[rows_of_one_language(scorer.layout)] = 0
    model.attrs["steps"] = 0


def _convert_problem(model: Model, problem: Problem, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    return ArgsKwargs((problem,), {}), lambda gradient: None


def _convert_scores(model: Model, pair: tuple[Any, Tensor], is_train: bool) -> tuple[Floats, Any]:
    scores = pair[1]

    def backprop(d_scores: Floats) -> ArgsKwargs:
        gradient = torch.as_tensor(d_scores, device=scores.device)
        return ArgsKwargs(((scores,),), {"grad_tensors": gradient})

    return scores.detach().cpu().numpy(), backprop


def dump_scorer(scorer: PairScorer) -> bytes:
    values = {name: x.detach().half().cpu().numpy() for name, x in scorer.trained().items()}
    about = {"shape": scorer.shape, "layout": scorer.layout, "signature": scorer.encoder.signature}
    return srsly.msgpack_dumps(about | {"values": values})


def load_scorer(scorer: PairScorer, data: bytes, device: torch.device) -> PairScorer:
    saved = srsly.msgpack_loads(data)
    scorer.shape = saved["shape"]
    scorer.build(saved["layout"])
    trained = scorer.trained()
    if scorer.encoder.signature != saved["signature"] or trained.keys() != saved["values"].keys():
        raise AnaphoraError(
            f"These weights adapt {scorer.shape['encoder']!r}, and {scorer.source!r} is "
            "another encoder. Set `model.encoder` to a copy of the first, or train the component."
        )
    for name, values in saved["values"].items():
        trained[name].data.copy_(torch.from_numpy(values.astype(np.float32)))
    scorer.encoder.merge()
    scorer.is_as_loaded = True
    return scorer
