"""A pretrained encoder in PyTorch, with low-rank adapters (Hu et al. 2021), for any length."""

from contextlib import nullcontext
from functools import cached_property

import numpy as np
import peft
import torch
import transformers
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn

from ....errors import AnaphoraError
from ..pieces import Pieces, Window

_GPU_WINDOWS = 32
# The commits that the shipped weights were trained on.
_REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}


class Encoder(nn.Module):
    """With `rank` 0 there are no adapters: the layers above the `frozen` ones learn themselves."""

    def __init__(
        self,
        name: str,
        *,
        layers: int | None,
        frozen: int,
        rank: int,
        window: int = 448,
        overlap: int = 64,
    ) -> None:
        super().__init__()
        try:
            marks = transformers.AutoTokenizer.from_pretrained(name, revision=_REVISIONS.get(name))
            self.net = _load_quietly(name)
        except (OSError, ValueError) as error:
            raise AnaphoraError(
                f"The encoder {name!r} could not be loaded. It is downloaded from Hugging Face on "
                "first use; without a network, set `model.encoder` in the config of "
                f"antecedent_ranker to a folder that holds a copy. The cause: {error}"
            ) from error
        self.tokenizer = marks.backend_tokenizer
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.marks, self.padding = (marks.cls_token_id, marks.sep_token_id), marks.pad_token_id
        self.window, self.overlap = window, overlap
        config = self.net.config
        self.width: int = config.hidden_size
        self.signature = [config.model_type, config.vocab_size, self.width]
        self._has_fused_attention = config._attn_implementation == "sdpa"
        self.net.pooler = None
        self.net.requires_grad_(False)
        learning: set[nn.Module] = set()
        for module in list(self.net.modules()):
            if isinstance(module, nn.ModuleList) and len(module) == config.num_hidden_layers:
                del module[layers or len(module) :]
                learning = set(module[frozen:].requires_grad_(not rank).modules())
        if rank:
            self._add_adapters(learning, rank)
        self._adapted = [each for each in self.net.modules() if isinstance(each, LoraLayer)]

    def _add_adapters(self, learning: set[nn.Module], rank: int) -> None:
        adapted = []
        for name, module in self.net.named_modules():
            if type(module) is nn.Linear:
                module.__class__ = _Linear
                adapted += [name] * (module in learning)
        adapter = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=adapted)
        peft.inject_adapter_in_model(adapter, self.net)

    def merge(self) -> None:
        """Add the adapters into the frozen weights, to predict faster."""
        for layer in self._adapted:
            layer.merge()

    def unmerge(self) -> None:
        for layer in self._adapted:
            if layer.merged:
                layer.unmerge()

    def forward(self, pieces: Pieces) -> Tensor:
        """For each mention, the vectors of its first, last and head piece, side by side."""
        device = self.net.device
        # Dropout would take a third of a CPU's time.
        self.net.train(self.training and device.type != "cpu")
        windows = pieces.list_windows(self.window, self.overlap)
        # On a CPU padding is pure cost, so each window goes alone.
        size = 1 if device.type == "cpu" else _GPU_WINDOWS
        is_short = self.training and _trains_in_16_bits(device)
        if self._has_fused_attention:
            # In 16 bits on a CPU, fused attention takes twice as long as plain products.
            self.net.config._attn_implementation = "eager" if is_short and size == 1 else "sdpa"
        with torch.autocast(device.type, torch.bfloat16) if is_short else nullcontext():
            parts = [
                self._read(pieces, windows[n : n + size]) for n in range(0, len(windows), size)
            ]
        places = torch.as_tensor(pieces.of_mentions.ravel(), device=device)
        return torch.cat(parts).index_select(0, places).reshape(-1, 3 * self.width).float()

    def _read(self, pieces: Pieces, windows: list[Window]) -> Tensor:
        lengths = np.array([window.stop - window.start + 2 for window in windows])
        ids = np.full((len(windows), lengths.max()), self.padding)
        kept = np.zeros(ids.shape, dtype=bool)
        for n, (start, stop, first, last) in enumerate(windows):
            ids[n, : lengths[n]] = np.r_[self.marks[0], pieces.ids[start:stop], self.marks[1]]
            kept[n, first - start + 1 : last - start + 1] = True
        mask = np.arange(lengths.max()) < lengths[:, None]
        inputs, attends, rows = (
            torch.as_tensor(x, device=self.net.device) for x in (ids, mask, np.flatnonzero(kept))
        )
        states = self.net(inputs, attention_mask=None if mask.all() else attends).last_hidden_state
        return states.flatten(0, 1).index_select(0, rows)


def _trains_in_16_bits(device: torch.device) -> bool:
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
        return transformers.AutoModel.from_pretrained(
            name, revision=_REVISIONS.get(name), dtype=torch.float32
        )
    finally:
        logging.set_verbosity(level)
