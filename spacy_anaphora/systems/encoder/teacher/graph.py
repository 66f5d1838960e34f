"""A BERT or RoBERTa encoder as an 8-bit ONNX graph, built from ONNX Runtime's fused operators."""

import json
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from ....errors import AnaphoraError
from .encoder import Encoder

KINDS = "bert", "roberta", "xlm-roberta"
_FUSED = "com.microsoft"
# Without VNNI, x86 adds two products in 16 bits, which weights of a full 8 would overflow.
_WEIGHT_RANGE = 63
# Rounded at a time: a multilingual vocabulary takes 770 MB.
_ROWS = 4096
_OUTLIERS = 8
_PROBE = "Ann said that she had sold the van. Ela vendeu-o em 2020, y nadie lo sabía."


class _Builder:
    def __init__(self, outliers: dict[Any, NDArray[np.int64]]) -> None:
        self.outliers = outliers
        self.apart: dict[str, NDArray[np.int64]] = {}
        """For a result, the channels that its products take in 32 bits."""
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """An input is the name of an earlier result, or a constant. Returns the result's name."""
        names = []
        for each in inputs:
            if not isinstance(each, str):
                self.constants.append(numpy_helper.from_array(each, f"c{len(self.constants)}"))
            names.append(each if isinstance(each, str) else self.constants[-1].name)
        result = f"r{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def look_up(self, table: NDArray[Any], ids: str) -> str:
        values, scales = _quantise(table, 127)
        found = self.add("Cast", self.add("Gather", values, ids), to=TensorProto.FLOAT)
        return self.add("Mul", found, self.add("Gather", scales[:, None], ids))

    def linear(self, x: str, layer: Any, *, biased: bool = True) -> str:
        weight, bias = as_array(layer.weight), as_array(layer.bias) if biased else ""
        if x not in self.apart:
            return self._rounded_product(x, weight, bias)
        channels, is_rounded = self.apart[x], np.ones(weight.shape[1], np.float32)
        is_rounded[channels] = 0
        exact = self.add("MatMul", self.add("Gather", x, channels, axis=2), weight.T[channels])
        rest = self._rounded_product(self.add("Mul", x, is_rounded), weight * is_rounded, bias)
        return self.add("Add", rest, exact)

    def _rounded_product(self, x: str, weight: NDArray[Any], bias: str | NDArray[Any]) -> str:
        values, scales = _quantise(weight, _WEIGHT_RANGE)
        return self.add("DynamicQuantizeMatMul", x, values.T, scales, "", bias, domain=_FUSED)

    def pick_rows(self, x: str) -> str:
        result = self.add("Gather", x, "rows", axis=1)
        if x in self.apart:
            self.apart[result] = self.apart[x]
        return result

    def feed_forward(self, x: str, layer: Any) -> str:
        """A few pieces have hidden values far above the rest, and would take up all of the 8 bits.
        So each piece is scaled by its own greatest value, and scaled back after the product."""
        hidden = self.add("Gelu", self.linear(x, layer.intermediate.dense), domain=_FUSED)
        size = self.add("Max", self.add("ReduceMax", hidden, axes=[2]), np.ones(1, np.float32))
        evened = self.add("Mul", hidden, self.add("Reciprocal", size))
        result = self.add("Mul", self.linear(evened, layer.output.dense, biased=False), size)
        biased = self.add("Add", result, as_array(layer.output.dense.bias))
        return self.normalise(biased, x, layer.output.LayerNorm)

    def normalise(self, x: str, skipped: str, layer: Any) -> str:
        """The fused SkipLayerNormalization takes six times as long as these two."""
        total, gain, shift = self.add("Add", x, skipped), layer.weight, layer.bias
        result = self.add(
            "LayerNormalization", total, as_array(gain), as_array(shift), epsilon=layer.eps
        )
        if layer in self.outliers:
            self.apart[result] = self.outliers[layer]
        return result


@torch.no_grad()
def _find_outliers(encoder: Encoder) -> dict[Any, NDArray[np.int64]]:
    """The greatest channels of each normalisation. They are much the same in any text."""
    found = {}

    def note(layer: Any, _: Any, output: Any) -> None:
        found[layer] = as_array(output[0].abs().amax(dim=0)).argsort()[-_OUTLIERS:]

    layers = (each for each in encoder.net.modules() if isinstance(each, torch.nn.LayerNorm))
    hooks = [layer.register_forward_hook(note) for layer in layers]
    ids = encoder.tokenizer.encode(_PROBE).ids
    encoder.net.eval()(torch.tensor([ids], device=encoder.net.device))
    for hook in hooks:
        hook.remove()
    return found


def build_graph(encoder: Encoder, *, spare_outliers: bool = False) -> bytes:
    """What `FrozenEncoder` runs. Any adapters must have been merged.

    A few of RoBERTa's channels are far greater than the rest, and would take up the 8 bits
    (Dettmers et al. 2022). `spare_outliers` multiplies those in 32 bits, for a little more time.
    """
    net = encoder.net
    if net.config.model_type not in KINDS:
        raise AnaphoraError(
            f"A {net.config.model_type} encoder cannot be frozen: only BERT's kind."
        )
    embed, graph = net.embeddings, _Builder(_find_outliers(encoder) if spare_outliers else {})
    # RoBERTa counts positions from after its padding mark.
    positions = as_array(embed.position_embeddings.weight)[getattr(embed, "padding_idx", -1) + 1 :]
    positions = (
        positions[None, : encoder.window + 2] + as_array(embed.token_type_embeddings.weight)[0]
    )
    length = graph.add("Shape", "ids", start=1)
    placed = graph.add("Slice", positions, np.array([0]), length, np.array([1]))
    words = graph.look_up(as_array(embed.word_embeddings.weight), "ids")
    x = graph.normalise(words, placed, embed.LayerNorm)
    for layer in net.encoder.layer:
        attention, output = layer.attention.self, layer.attention.output
        asking = graph.pick_rows(x) if layer is net.encoder.layer[-1] else x
        attended = graph.add(
            "MultiHeadAttention",
            graph.linear(asking, attention.query),
            graph.linear(x, attention.key),
            graph.linear(x, attention.value),
            num_heads=net.config.num_attention_heads,
            domain=_FUSED,
        )
        x = graph.normalise(graph.linear(attended, output.dense), asking, output.LayerNorm)
        x = graph.feed_forward(x, layer)
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "pieces"]),
        helper.make_tensor_value_info("rows", TensorProto.INT64, ["wanted"]),
    ]
    result = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, "wanted", encoder.width])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [result], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    about = {name: getattr(encoder, name) for name in ("width", "marks", "window", "overlap")}
    meta = {"tokenizer": encoder.tokenizer.to_str(), "about": json.dumps(about)}
    helper.set_model_props(model, meta)
    return model.SerializeToString()


def as_array(parameter: Any) -> NDArray[np.float32]:
    return parameter.detach().cpu().numpy()


def _quantise(rows: NDArray[Any], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row has a scale of its own."""
    scales = np.maximum(rows.max(axis=1), -rows.min(axis=1)).clip(1e-8) / limit
    values = np.empty(rows.shape, dtype=np.int8)
    for own in (slice(n, n + _ROWS) for n in range(0, len(rows), _ROWS)):
        values[own] = np.rint(rows[own] / scales[own, None])
    return values, scales.astype(np.float32)
