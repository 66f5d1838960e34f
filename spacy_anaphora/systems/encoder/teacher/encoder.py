"""A frozen pretrained encoder with low-rank adapters (Hu et al. 2021), for texts of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import peft
import torch
import transformers
from peft.tuners.lora import LoraLayer
from thinc.api import get_torch_default_device
from torch import Tensor, nn

from ....document.annotation import Ints
from ....errors import AnaphoraError

WINDOW = 448
_OVERLAP = 64
# Of the overlap, this many pieces are read from the later window, which sees what follows them.
_LOOK_AHEAD = 16
_GPU_WINDOWS = 32


@dataclass(frozen=True)
class Pieces:
    """The word pieces of some texts. Text n has those from `bounds[n]` to `bounds[n + 1]`."""

    ids: Ints
    end: Ints
    bounds: Ints

    def at(self, characters: Ints, text: Ints) -> Ints:
        """The piece that holds each character, or else the nearest one of its text."""
        found = np.searchsorted(self.end, characters, side="right")
        return np.minimum(found, self.bounds[text + 1] - 1)


class Encoder(nn.Module):
    def __init__(self, name: str, *, layers: int | None, frozen: int, rank: int) -> None:
        super().__init__()
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self.net = _load_quietly(name)
        except (OSError, ValueError) as error:
            raise AnaphoraError(
                f"The encoder {name!r} could not be loaded. It is downloaded from Hugging Face on "
                "first use; without a network, set `model.encoder` in the config of "
                f"antecedent_ranker to a folder that holds a copy. The cause: {error}"
            ) from error
        config = self.net.config
        self.width: int = config.hidden_size
        self.signature = [config.model_type, config.vocab_size, self.width]
        self.net.pooler = None
        adapted: set[nn.Module] = set()
        for module in list(self.net.modules()):
            if isinstance(module, nn.ModuleList) and len(module) == config.num_hidden_layers:
                del module[layers or len(module) :]
                adapted = set(module[frozen:].modules())
            if type(module) is nn.Linear:
                module.__class__ = _Linear
        self.net.requires_grad_(False)
        linear = [
            name
            for name, module in self.net.named_modules()
            if type(module) is _Linear and module in adapted
        ]
        adapter = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=linear)
        peft.inject_adapter_in_model(adapter, self.net)
        self._adapted = [each for each in self.net.modules() if isinstance(each, LoraLayer)]

    def merge(self) -> None:
        """Add the adapters into the frozen weights, to predict faster."""
        for layer in self._adapted:
            layer.merge()

    def unmerge(self) -> None:
        for layer in self._adapted:
            if layer.merged:
                layer.unmerge()

    def split(self, texts: Sequence[str], origins: Ints) -> Pieces:
        """Text n starts at the character `origins[n]`."""
        found = self.tokenizer(
            list(texts), add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        counts = [len(ids) for ids in found["input_ids"]]
        ends = np.array([end for own in found["offset_mapping"] for _, end in own], dtype=np.int64)
        return Pieces(
            ids=np.array([piece for ids in found["input_ids"] for piece in ids], dtype=np.int64),
            end=ends + np.repeat(origins[: len(texts)], counts),
            bounds=np.cumsum([0, *counts]),
        )

    def forward(self, pieces: Pieces) -> Tensor:
        """A vector for each piece. On a CPU padding is pure cost, so each window goes alone."""
        device = self.net.device
        # Dropout would take a third of a CPU's time.
        self.net.train(self.training and device.type != "cpu")
        windows = list_windows(pieces.bounds)
        size = 1 if device.type == "cpu" else _GPU_WINDOWS
        marks, vectors = self.tokenizer, []
        for group in (windows[n : n + size] for n in range(0, len(windows), size)):
            lengths = np.array([stop - start + 2 for start, stop, _, _ in group])
            ids = np.full((len(group), lengths.max()), marks.pad_token_id)
            kept = np.zeros(ids.shape, dtype=bool)
            for n, (start, stop, first, last) in enumerate(group):
                ids[n, : lengths[n]] = (
                    marks.cls_token_id,
                    *pieces.ids[start:stop],
                    marks.sep_token_id,
                )
                kept[n, first - start + 1 : last - start + 1] = True
            mask = np.arange(lengths.max()) < lengths[:, None]
            inputs, attends, rows = (
                torch.as_tensor(each, device=device) for each in (ids, mask, np.flatnonzero(kept))
            )
            states = self.net(input_ids=inputs, attention_mask=attends).last_hidden_state
            vectors.append(states.flatten(0, 1)[rows])
        return torch.cat(vectors)


def list_windows(bounds: Ints) -> list[tuple[int, int, int, int]]:
    """(start, stop) of each window, and of the part of it whose vectors are used."""
    windows = []
    for begin, end in zip(bounds.tolist(), bounds[1:].tolist(), strict=False):
        done = begin
        while done < end:
            start = max(begin, done - _OVERLAP + _LOOK_AHEAD)
            stop = min(start + WINDOW, end)
            windows.append((start, stop, done, done := stop - _LOOK_AHEAD * (stop < end)))
    return windows


def trains_in_16_bits(device: torch.device) -> bool:
    """Only where the hardware has bfloat16 instructions. Prediction is always in 32 bits."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


class _Linear(nn.Linear):
    """A frozen layer, made faster on a CPU."""

    @cached_property
    def _short(self) -> tuple[Tensor, Tensor | None]:
        """Autocast would convert frozen weights anew at every call."""
        return self.weight.bfloat16(), None if self.bias is None else self.bias.bfloat16()

    def forward(self, input: Tensor) -> Tensor:
        if torch.is_autocast_enabled(input.device.type):
            return nn.functional.linear(input, *self._short)
        # The usual matrix product is less than half as fast as oneDNN's on AMD processors.
        if input.is_cpu and torch.backends.mkldnn.is_available() and not input.requires_grad:
            return super().forward(input.contiguous().to_mkldnn()).to_dense()
        return super().forward(input)


def _load_quietly(name: str) -> transformers.PreTrainedModel:
    """The library would report, at every start, the pretraining head that we do not use."""
    logging = transformers.utils.logging
    level = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        # On a CPU, the fused attention is the slower one to train.
        attention = "eager" if get_torch_default_device().type == "cpu" else None
        return transformers.AutoModel.from_pretrained(
            name, dtype=torch.float32, attn_implementation=attention
        )
    finally:
        logging.set_verbosity(level)
