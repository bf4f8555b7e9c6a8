"""Writes the first layers of a BERT encoder as an ONNX model, from its weights alone."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]

ATTENTION_HEADS = 12
NORM_EPSILON = 1e-12


def encoder_model(weights: Weights, token_layers: range, summary_layers: range) -> onnx.ModelProto:
    """Token ids in, a vector for each text out. With no mask, a batch must be of one length.

    Token layers are ordinary ones. Summary layers update only the mean of the tokens, which
    attends to them, at a sixth of the cost. The vector is that mean, before and after.
    """
    graph = _Graph(weights)
    tokens = graph.embeddings("input_ids")
    for layer in token_layers:
        tokens = graph.layer(tokens, tokens, layer)
    summary = mean = graph.mean(tokens)
    for layer in summary_layers:
        summary = graph.layer(summary, tokens, layer)
    vectors = graph.node("Flatten", graph.node("Concat", mean, summary, axis=-1))
    body = helper.make_graph(
        graph.nodes,
        "encoder",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["texts", None])],
        graph.tensors,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(body, opset_imports=opsets, ir_version=8)


class _Graph:
    """Collects nodes. Each method takes and returns the names of values."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.nodes: list[NodeProto] = []
        self.tensors: list[TensorProto] = []

    def embeddings(self, ids: str) -> str:
        words = self._weights["embeddings.word_embeddings.weight"].astype(np.float16)
        places = self._weights["embeddings.position_embeddings.weight"]
        places = places + self._weights["embeddings.token_type_embeddings.weight"][0]
        tokens = self.node("Gather", self._constant(words), ids)
        tokens = self.node("Cast", tokens, to=TensorProto.FLOAT)
        length = self.node("Shape", ids, start=1)
        positions = self.node("Slice", self._constant(places), self._constant([0]), length)
        return self._norm(self.node("Add", tokens, positions), "embeddings")

    def layer(self, states: str, tokens: str, number: int) -> str:
        """`states`, after they have attended to `tokens`."""
        name = f"encoder.layer.{number}"
        query, key, value = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        mixed = self.node(
            "MultiHeadAttention",
            self._product(states, query),
            self._product(tokens, key),
            self._product(tokens, value),
            self._bias(query, key, value),
            num_heads=ATTENTION_HEADS,
            domain="com.microsoft",
        )
        states = self._add_and_norm(states, mixed, f"{name}.attention.output")
        widen = f"{name}.intermediate.dense"
        wide = self.node(
            "BiasGelu", self._product(states, widen), self._bias(widen), domain="com.microsoft"
        )
        return self._add_and_norm(states, wide, f"{name}.output")

    def mean(self, tokens: str) -> str:
        """In double precision, since the order of the additions varies with the batch's size."""
        mean = self.node("ReduceMean", self.node("Cast", tokens, to=TensorProto.DOUBLE), axes=[1])
        return self.node("Cast", mean, to=TensorProto.FLOAT)

    def _add_and_norm(self, states: str, rows: str, name: str) -> str:
        # The fused SkipLayerNormalization measured three times slower than these three nodes.
        change = self.node("Add", self._product(rows, f"{name}.dense"), self._bias(f"{name}.dense"))
        return self._norm(self.node("Add", states, change), name)

    def _product(self, rows: str, name: str) -> str:
        return self.node("MatMul", rows, self._constant(self._weights[f"{name}.weight"].T))

    def _bias(self, *names: str) -> str:
        return self._constant(np.concatenate([self._weights[f"{name}.bias"] for name in names]))

    def _norm(self, rows: str, name: str) -> str:
        scale = self._constant(self._weights[f"{name}.LayerNorm.weight"])
        shift = self._bias(f"{name}.LayerNorm")
        return self.node("LayerNormalization", rows, scale, shift, epsilon=NORM_EPSILON)

    def _constant(self, value: NDArray[Any] | list[int]) -> str:
        name = f"constant_{len(self.tensors)}"
        self.tensors.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
