"""Run the model in float32 on a little text, to see what each dense layer is usually given."""

from dataclasses import dataclass

import numpy as np

from collolint.arrays import Floats
from collolint.context.checkpoint import Checkpoint
from collolint.context.gaps import Gap
from collolint.context.runtime import Session
from collolint.context.transformer import Product, Transformer
from collolint.context.windows import Splitter

SAMPLES = (
    "She poured herself a _ of tea and sat down by the window.",
    "The results suggest that sleep has a _ effect on memory, but the sample (n = 42) was small.",
    "To _ the server, set the port in config.yaml and run the script again; it should print OK.",
    '"I don\'t know what you\'re talking _," said Tom. "Ask your sister!"',
    "In 1987, the Brazilian government _ a law which protected 12% of the forest from logging.",
    "Could you tell me how to get _ the station?",
    "_ the onions gently in butter until they are soft, then add salt, pepper and two eggs.",
    "Choosing the Right _ for Your Business",
    "my friend and i was very _ because we cant find the hotel and it rain all the day",
    "Shares fell _ on Tuesday after the bank warned that profits would be lower than expected.",
    "of the patients who had been treated in hospital, most _ within a week, whereas those who",
    "Young people move to cities for many reasons: work, education and, above _, freedom.",
    "Thanks for your _.",
    "If the function is called twice, it _ an error - see the notes below for a way around this.",
    "He had walked for hours through the dark, _ streets before he saw a light in the distance.",
    "We believe that every child deserves a fair chance, and we will _ fighting until they get it.",
)


@dataclass(frozen=True)
class Usual:
    """What each channel of a dense layer's input is like."""

    mean: Floats
    reach: Floats  # The greatest distance from the mean.


class FloatTransformer(Transformer):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint)
        self.inputs: dict[str, str] = {}

    def dense(self, states: str, *layers: str, after_gelu: bool = False) -> list[Product]:
        self.inputs[layers[0]] = states
        return [
            (
                self.graph.add("MatMul", states, self.weights[f"{layer}.weight"].T),
                self.weights[f"{layer}.bias"],
            )
            for layer in layers
        ]


def calibrate(checkpoint: Checkpoint, splitter: Splitter) -> dict[str, Usual]:
    """Return each input's usual values, under the name of the first layer that reads it."""
    transformer = FloatTransformer(checkpoint)
    transformer.predictions()
    session = Session(transformer.graph.finish(list(transformer.inputs.values())))
    runs = []
    for sample in SAMPLES:
        before, after = sample.split("_")
        window = splitter.window(Gap(before, after, ()))
        pieces = np.array([[*window.left, splitter.mask, *window.right]])
        runs.append(session.run(pieces, np.ones(pieces.shape, bool)))
    usual = {}
    for layer, batches in zip(transformer.inputs, zip(*runs, strict=True), strict=True):
        states = np.concatenate([batch.reshape(-1, batch.shape[-1]) for batch in batches])
        mean = states.mean(axis=0)
        usual[layer] = Usual(mean, np.abs(states - mean).max(axis=0))
    return usual
