"""The layers of a masked language model, as a graph. A subclass says how matrices multiply."""

from abc import ABC, abstractmethod

import numpy as np
from onnx import TensorProto

from collolint.arrays import Floats
from collolint.context.checkpoint import WORDS, Checkpoint
from collolint.context.graph import FUSED, Graph

Product = tuple[str, Floats]
"""A dense layer's result, and the bias that the next operator has yet to add to it."""


class Transformer(ABC):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.weights = checkpoint.weights
        self.graph = Graph()

    @abstractmethod
    def dense(self, states: str, *layers: str, after_gelu: bool = False) -> list[Product]:
        """Apply several dense layers to the same states."""

    def predictions(self) -> str:
        """Add every layer, and return the log-probabilities of all pieces at the given places."""
        add, states = self.graph.add, self._embeddings()
        for number in range(self.checkpoint.layers):
            layer = f"encoder.layer.{number}"
            attended = self._attention(states, f"{layer}.attention.self")
            if number == self.checkpoint.layers - 1:  # From here on, no place looks at another.
                states = add("GatherND", states, "places")
                attended = add("GatherND", attended, "places")
            states = self._residual(states, attended, f"{layer}.attention.output")
            widened = self._gelu(states, f"{layer}.intermediate.dense")
            states = self._residual(states, widened, f"{layer}.output", after_gelu=True)
        states = self._normalised(self._gelu(states, "lm_head.dense"), "lm_head.layer_norm")
        [logits] = self.dense(states, "lm_head.decoder")
        return add("LogSoftmax", add("Add", *logits))

    def _embeddings(self) -> str:
        add = self.graph.add
        words = add("Gather", self.weights[WORDS].astype(np.float16), "pieces")
        length = add("Shape", "pieces", start=1)
        positions = add("Slice", self.checkpoint.positions, np.zeros(1, np.int64), length)
        summed = add("Add", add("Cast", words, to=TensorProto.FLOAT), positions)
        return self._normalised(summed, "embeddings.LayerNorm")

    def _attention(self, states: str, name: str) -> str:
        parts = self.dense(states, f"{name}.query", f"{name}.key", f"{name}.value")
        products, biases = zip(*parts, strict=True)
        return self.graph.add(
            "MultiHeadAttention",
            *products,
            np.concatenate(biases),
            num_heads=self.checkpoint.heads,
            domain=FUSED,
        )

    def _gelu(self, states: str, name: str) -> str:
        [product] = self.dense(states, name)
        return self.graph.add("BiasGelu", *product, domain=FUSED)

    def _residual(self, states: str, change: str, name: str, after_gelu: bool = False) -> str:
        [product] = self.dense(change, f"{name}.dense", after_gelu=after_gelu)
        summed = self.graph.add("Add", self.graph.add("Add", *product), states)
        return self._normalised(summed, f"{name}.LayerNorm")

    def _normalised(self, states: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        epsilon = float(self.checkpoint.epsilon)
        return self.graph.add("LayerNormalization", states, gain, bias, epsilon=epsilon)
