"""Run a graph on ONNX Runtime."""

from dataclasses import dataclass

import numpy as np
import onnxruntime

from collolint.arrays import Array, Bools, Floats, Ints

RUNTIME_VERSION: str = onnxruntime.__version__


@dataclass(frozen=True)
class Network:
    """An ONNX graph. Its large constants stay outside it, so that they can be memory-mapped."""

    graph: bytes
    constants: dict[str, Array]


class Session:
    """Runs on the calling thread. Threads with a batch each beat threads that share one."""

    def __init__(self, network: Network, avoid_saturation: bool = False) -> None:
        onnxruntime.disable_telemetry_events()  # Windows ignores the environment variable.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # Errors are raised, and need not be printed as well.
        options.enable_mem_pattern = False  # Few batches have the same shape.
        if avoid_saturation:  # It halves the speed, even on processors that have no need of it.
            options.add_session_config_entry("session.x64quantprecision", "1")
        self._constants = list(
            map(onnxruntime.OrtValue.ortvalue_from_numpy, network.constants.values())
        )
        options.add_external_initializers(list(network.constants), self._constants)
        self._session = onnxruntime.InferenceSession(
            network.graph,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # Four times slower than its parts.
        )

    def run(self, pieces: Ints, is_wanted: Bools) -> list[Floats]:
        """Read sequences of one length, and predict the pieces at the wanted places."""
        inputs = {"pieces": pieces.astype(np.int64), "places": np.argwhere(is_wanted)}
        return self._session.run(None, inputs)


def saturates(probe: bytes) -> bool:
    """Tell whether int8 products overflow here. Without VNNI, x86 adds them in 16 bits."""
    pieces = np.full((4, 64), 255)
    [sums] = Session(Network(probe, {})).run(pieces, pieces == 0)
    return bool((sums != pieces.sum(axis=1, keepdims=True) * 127).any())
