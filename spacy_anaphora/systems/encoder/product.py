"""Matrix products by ONNX Runtime, for the head on the small encoder.

thinc's own take three times as long, and NumPy's would start a thread on every core.
"""

from functools import cache
from typing import Any

from thinc.api import NumpyOps

# An ONNX model of one node, y = Gemm(x, w, transB=1). Building it would take the package onnx.
GRAPH = (
    b'\x08\x08:J\n\x1e\n\x01x\n\x01w\x12\x01y"\x04Gemm*\r\n\x06transB\x18\x01\xa0\x01\x02'
    b"\x12\x07productZ\t\n\x01x\x12\x04\n\x02\x08\x01Z\t\n\x01w\x12\x04\n\x02\x08\x01"
    b"b\t\n\x01y\x12\x04\n\x02\x08\x01B\x04\n\x00\x10\x11"
)


class RuntimeOps(NumpyOps):
    def gemm(
        self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        """Only a layer's forward product is taken over."""
        if out is not None or trans1 or not trans2:
            return super().gemm(x, y, out=out, trans1=trans1, trans2=trans2)
        return _session().run(None, {"x": x, "w": y})[0]


@cache
def _session() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(GRAPH, options, providers=["CPUExecutionProvider"])
