"""Dense layers in int8, faithful to float32.

Each piece's activations get a scale of their own, so no sequence bears on another in its batch.
A few channels of RoBERTa are many times larger than the rest, and would use up the eight bits.
So each channel is centred, and shares its range with the weights that it meets (SmoothQuant).
"""

from collections.abc import Callable

import numpy as np
from onnx import TensorProto

from collolint.arrays import Floats
from collolint.context.calibration import Usual
from collolint.context.checkpoint import Checkpoint
from collolint.context.graph import FUSED, Graph
from collolint.context.transformer import Product, Transformer

LAST_AXIS = np.array([-1], np.int64)
ONE = np.float32(1)
TINY = np.float32(1e-6)  # Keeps an idle channel from dividing by zero.
SIGNED_ZERO = np.uint8(128)
# GELU never falls below -0.17, so nearly all of the 256 levels can go to positive values.
GELU_DEPTH = 0.17
GELU_ZERO = np.uint8(12)


class Int8Transformer(Transformer):
    def __init__(
        self, checkpoint: Checkpoint, usual: dict[str, Usual], report: Callable[[float], None]
    ) -> None:
        super().__init__(checkpoint)
        self._usual = usual
        self._report = report

    def dense(self, states: str, *layers: str, after_gelu: bool = False) -> list[Product]:
        self._report(list(self._usual).index(layers[0]) / len(self._usual))
        add, usual = self.graph.add, self._usual[layers[0]]
        matrices = [self.weights[f"{layer}.weight"] for layer in layers]
        if after_gelu:  # Its outliers belong to a few pieces, not to a few channels.
            smoothing, offset, zero = np.ones_like(usual.mean), usual.mean, GELU_ZERO
            highest = add("ReduceMax", states, LAST_AXIS)
            step = add("Mul", highest, ONE / (255 - GELU_ZERO))
            step = add("Max", step, np.float32(GELU_DEPTH / GELU_ZERO))
        else:
            smoothing = _smoothing(usual, matrices)
            offset, zero = np.zeros_like(usual.mean), SIGNED_ZERO
            states = add("Mul", add("Sub", states, usual.mean), 1 / smoothing)
            highest = add("ReduceMax", add("Abs", states), LAST_AXIS)
            step = add("Max", add("Mul", highest, ONE / 127), TINY)
        levels = add("QuantizeLinear", add("Div", states, step), ONE, zero)

        products = []
        for layer, matrix in zip(layers, matrices, strict=True):
            smoothed = matrix * smoothing
            scales = np.maximum(np.abs(smoothed).max(axis=1), TINY) / 127
            rounded = np.rint(smoothed / scales[:, None])
            # The usual input gives exactly the result that it gives in float32.
            correction = matrix @ usual.mean - rounded @ offset * scales
            integers = rounded.astype(np.int8).T
            product = add("MatMulIntegerToFloat", levels, integers, ONE, scales, zero, domain=FUSED)
            products.append((add("Mul", product, step), self.weights[f"{layer}.bias"] + correction))
        return products


def saturation_probe() -> bytes:
    """Return a graph that multiplies rows of 64 bytes by the largest weight, and sums each."""
    graph = Graph()
    levels = graph.add("Cast", "pieces", to=TensorProto.UINT8)
    weights = np.full((64, 16), 127, np.int8)
    sums = graph.add("MatMulIntegerToFloat", levels, weights, ONE, ONE, domain=FUSED)
    return graph.finish([sums]).graph


def _smoothing(usual: Usual, matrices: list[Floats]) -> Floats:
    """Return the factor by which each channel shrinks and its weights grow."""
    weight = np.sqrt(np.mean([np.square(matrix).mean(axis=0) for matrix in matrices], axis=0))
    return np.sqrt(np.maximum(usual.reach, TINY) / np.maximum(weight, TINY))
