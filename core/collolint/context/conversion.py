"""Turn a published model into the arrays that are stored and run."""

import numpy as np

from collolint.arrays import Array
from collolint.context.calibration import calibrate
from collolint.context.checkpoint import WORDS, read_checkpoint
from collolint.context.quantisation import Int8Transformer, saturation_probe
from collolint.context.source import Source, first_line
from collolint.context.windows import Splitter
from collolint.errors import CollolintError, ModelError
from collolint.model.arrayfile import as_section
from collolint.progress import Progress

CALIBRATION_SHARE = 0.5  # Of the time that conversion takes.


def convert(source: Source, progress: Progress) -> dict[str, Array]:
    def report(quantised: float) -> None:
        progress(task, CALIBRATION_SHARE + (1 - CALIBRATION_SHARE) * quantised)

    task = f"Preparing {source.name}"
    try:
        checkpoint = read_checkpoint(source, progress)
        progress(task, 0)
        splitter = Splitter(checkpoint.tokenizer, checkpoint.mask_token)
        if splitter.size > len(checkpoint.weights[WORDS]):
            raise ValueError("the tokenizer has more pieces than the model")
        transformer = Int8Transformer(checkpoint, calibrate(checkpoint, splitter), report)
        network = transformer.graph.finish([transformer.predictions()])
    except (CollolintError, ImportError):
        raise
    except Exception as error:  # The errors of ONNX Runtime and tokenizers share no other base.
        cause = f"it has no {error}" if isinstance(error, KeyError) else first_line(error)
        raise ModelError(f"{source.name}: cannot convert the context model: {cause}") from error
    report(1)
    return {
        "graph": np.frombuffer(network.graph, np.uint8),
        "probe": np.frombuffer(saturation_probe(), np.uint8),
        "tokenizer": np.frombuffer(checkpoint.tokenizer.encode(), np.uint8),
        "mask_token": np.frombuffer(checkpoint.mask_token.encode(), np.uint8),
    } | as_section("constants", network.constants)
