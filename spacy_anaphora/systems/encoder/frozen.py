"""An encoder that no longer learns: an 8-bit ONNX graph, run by ONNX Runtime.

The graph takes the `ids` of one window and the `rows` whose vectors are wanted. Its metadata holds
the tokenizer, the `marks` that go around a window, and the window's size and overlap.
"""

import ctypes
import json
import os
import threading
from collections.abc import Iterator
from typing import Any
from weakref import WeakSet

import numpy as np
from thinc.api import Model, deserialize_attr, serialize_attr

from ...document.annotation import Floats, Ints
from ...mentions.table import MentionTable
from .pieces import split_pieces
from .vectors import Reading

_OPENING = threading.Lock()
_WITH_THREADS: WeakSet[Any] = WeakSet()


def _never_free_inherited() -> None:
    """Freeing a session waits for its threads, and in a forked process that wait never ends."""
    for session in _WITH_THREADS:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_never_free_inherited)


class FrozenEncoder:
    def __init__(self, graph: bytes, threads: int) -> None:
        self.graph, self.threads = graph, threads
        self._opened: dict[int, tuple[Any, Any, dict[str, Any]]] = {}

    def __reduce__(self) -> tuple[type, tuple[bytes, int]]:
        return FrozenEncoder, (self.graph, self.threads)

    def __call__(self, table: MentionTable) -> tuple[Floats, Ints]:
        """Vectors, and for each mention which are those of its first, last and head piece."""
        reading = self.read(table)
        vectors = np.empty(reading.shape, dtype=np.float32)
        for own, found in reading.windows:
            vectors[own] = found
        return vectors, reading.of_mentions

    def read(self, table: MentionTable) -> Reading:
        """Each window goes alone. The 8-bit scale of a layer's input is set by all that it is
        given, so in a batch one text would change the answers of another.
        """
        session, tokenizer, about = self._open()
        pieces = split_pieces(table, tokenizer)
        wanted, of_mentions = np.unique(pieces.of_mentions, return_inverse=True)
        opening, closing = about["marks"]

        def windows() -> Iterator[tuple[slice, Floats]]:
            for window in pieces.list_windows(about["window"], about["overlap"]):
                own = slice(*np.searchsorted(wanted, (window.first, window.last)))
                if own.start < own.stop:
                    ids = np.r_[opening, pieces.ids[window.start : window.stop], closing]
                    inputs = {"ids": ids[None], "rows": wanted[own] - window.start + 1}
                    yield own, session.run(None, inputs)[0][0]

        return Reading((len(wanted), about["width"]), of_mentions.reshape(-1, 3), windows())

    def _open(self) -> tuple[Any, Any, dict[str, Any]]:
        """Threads do not survive a fork, so a session that has some serves only its process."""
        process = os.getpid() if self.threads > 1 else 0
        with _OPENING:
            if process not in self._opened:
                import onnxruntime
                from tokenizers import Tokenizer

                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = self.threads
                options.enable_mem_pattern = False
                # The graph is already fused where that pays, and further fusing slows it.
                options.graph_optimization_level = (
                    onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
                )
                session = onnxruntime.InferenceSession(
                    self.graph, options, providers=["CPUExecutionProvider"]
                )
                if self.threads != 1:
                    _WITH_THREADS.add(session)
                meta = session.get_modelmeta().custom_metadata_map
                tokenizer = Tokenizer.from_str(meta["tokenizer"])
                self._opened[process] = session, tokenizer, json.loads(meta["about"])
        return self._opened[process]


@serialize_attr.register(FrozenEncoder)
def _dump(_: FrozenEncoder, encoder: FrozenEncoder, name: str, model: Model) -> bytes:
    return encoder.graph


@deserialize_attr.register(FrozenEncoder)
def _load(empty: FrozenEncoder, graph: bytes, name: str, model: Model) -> FrozenEncoder:
    return FrozenEncoder(graph, empty.threads)
