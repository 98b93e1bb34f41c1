"""Write an ONNX graph operator by operator."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from collolint.arrays import Array
from collolint.context.runtime import Network

INPUTS: dict[str, list[str | int]] = {"pieces": ["batch", "length"], "places": ["places", 2]}
FUSED = "com.microsoft"  # The domain of ONNX Runtime's own operators.
LARGEST_INLINE = 4096  # Bytes. Shape inference cannot read a constant from outside the graph.


class Graph:
    def __init__(self) -> None:
        self._inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, shape)
            for name, shape in INPUTS.items()
        ]
        self._nodes: list[NodeProto] = []
        self._initializers: list[TensorProto] = []
        self._external: dict[str, Array] = {}

    def add(self, operator: str, *inputs: "str | Array | np.generic", **attributes: Any) -> str:
        """Apply an operator to earlier results and constants, and return the name of its result."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def finish(self, outputs: Sequence[str]) -> Network:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "model", self._inputs, results, self._initializers)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, ir_version=9, opset_imports=opsets)
        return Network(model.SerializeToString(), self._external)

    def _constant(self, value: "Array | np.generic") -> str:
        name, array = f"constant_{len(self._initializers)}", np.asarray(value, order="C")
        if array.nbytes <= LARGEST_INLINE:
            tensor = numpy_helper.from_array(array, name)
        else:
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = TensorProto(
                name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL
            )
            tensor.external_data.add(key="location", value=name)
            self._external[name] = array
        self._initializers.append(tensor)
        return name
