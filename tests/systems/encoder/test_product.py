import numpy as np
import pytest

from spacy_anaphora.systems.encoder.product import GRAPH, RuntimeOps


@pytest.mark.parametrize("rows", [0, 1, 37])
def test_products_are_those_of_numpy(rows):
    chance = np.random.default_rng(0)
    x, w = chance.random((rows, 8), dtype="f"), chance.random((5, 8), dtype="f")
    assert np.allclose(RuntimeOps().gemm(x, w, trans2=True), x @ w.T)
    assert np.allclose(RuntimeOps().gemm(w, w, trans1=True), w.T @ w)


@pytest.mark.transformer
def test_the_graph_is_what_its_comment_says():
    from onnx import TensorProto, helper

    x, w, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in "xwy")
    node = helper.make_node("Gemm", ["x", "w"], ["y"], transB=1)
    graph, version = helper.make_graph([node], "product", [x, w], [y]), helper.make_opsetid("", 17)
    model = helper.make_model(graph, opset_imports=[version], ir_version=8)
    assert model.SerializeToString() == GRAPH
