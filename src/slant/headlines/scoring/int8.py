"""Rewrites an ONNX model so that its weight products run in 8-bit integers.

The stock quantiser picks one activation scale for a whole batch, which makes a headline's result
depend on its neighbours. Here each token has a scale of its own.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

# x86 processors without VNNI add two byte products in 16 bits. 2 * 255 * 63 fits, where full
# 8-bit weights would saturate and give other results than on other processors.
_WEIGHT_RANGE = 63
_CONSTANTS: dict[str, NDArray[Any]] = {
    "int8/one": np.array(1, np.float32),
    "int8/zero_point": np.array(128, np.uint8),
    "int8/step": np.array(1 / 127, np.float32),
    "int8/floor": np.array(1e-12, np.float32),
    "int8/last_axis": np.array([-1], np.int64),
}


def quantise(model: onnx.ModelProto) -> None:
    """Changes `model` in place."""
    graph = model.graph
    matrices = {t.name: t for t in graph.initializer if len(t.dims) == 2}
    opsets = {opset.domain: opset.version for opset in model.opset_import}
    arrays = dict(_CONSTANTS)
    nodes: list[NodeProto] = []
    quantised: set[str] = set()
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[1] not in matrices:
            nodes.append(node)
            continue
        rows, matrix = node.input
        if rows not in quantised:
            quantised.add(rows)
            nodes += _row_bytes(rows, opsets[""])
        arrays |= _weight_bytes(matrix, numpy_helper.to_array(matrices[matrix]))
        nodes += _product(rows, matrix, node.output[0])
    used = {name for node in nodes for name in node.input}
    tensors = [*graph.initializer, *(numpy_helper.from_array(a, n) for n, a in arrays.items())]
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.ClearField("initializer")
    graph.initializer.extend(tensor for tensor in tensors if tensor.name in used)
    if "com.microsoft" not in opsets:
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _weight_bytes(name: str, matrix: NDArray[np.float32]) -> dict[str, NDArray[Any]]:
    scales = np.abs(matrix).max(axis=0).clip(min=1e-12) / _WEIGHT_RANGE
    return {f"{name}/bytes": np.rint(matrix / scales).astype(np.int8), f"{name}/scales": scales}


def _row_bytes(rows: str, opset: int) -> list[NodeProto]:
    if opset < 18:
        row_max = helper.make_node("ReduceMax", [f"{rows}/abs"], [f"{rows}/max"], axes=[-1])
    else:
        row_max = helper.make_node("ReduceMax", [f"{rows}/abs", "int8/last_axis"], [f"{rows}/max"])
    return [
        helper.make_node("Abs", [rows], [f"{rows}/abs"]),
        row_max,
        helper.make_node("Max", [f"{rows}/max", "int8/floor"], [f"{rows}/peak"]),
        helper.make_node("Div", [rows, f"{rows}/peak"], [f"{rows}/unit"]),
        helper.make_node(
            "QuantizeLinear", [f"{rows}/unit", "int8/step", "int8/zero_point"], [f"{rows}/bytes"]
        ),
    ]


def _product(rows: str, matrix: str, output: str) -> list[NodeProto]:
    operands = [f"{rows}/bytes", f"{matrix}/bytes"]
    scales = ["int8/step", f"{matrix}/scales", "int8/zero_point"]
    return [
        helper.make_node(
            "MatMulIntegerToFloat", operands + scales, [f"{output}/unit"], domain="com.microsoft"
        ),
        helper.make_node("Mul", [f"{output}/unit", f"{rows}/peak"], [output]),
    ]
