"""A small convolutional network that tags each token and points it at its partners.

A verb points at its object, an adjective or a compound's modifier at its noun, an adverb or a
particle at its head, and a preposition at its object. A second pointer leads from a preposition to
the word that governs it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from collolint.analysis.tags import CLASS_OF_TAG, Tag
from collolint.arrays import Array, Floats, Ints, run_starts

DILATIONS = (1, 1, 2, 4)
OFFSETS = np.arange(-8, 9)
"""Where a pointer may lead. Offset 0 means nowhere."""
ENDING_BUCKETS = 4093
BATCH_TOKENS = 1024  # Small enough for a layer's input to stay in the processor's cache.


@dataclass(frozen=True)
class Parse:
    tag: Ints
    target: Ints  # [pointer, token]: a token's index, or -1.
    certainty: Floats  # [pointer, token]: the probability of the tag and the pointer together.


class Parser:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {
            name: array.astype(np.float32) if array.dtype == np.float16 else array
            for name, array in weights.items()
        }

    def parse(self, form: Ints, ending: Ints, shape: Ints, sentence: Ints) -> Parse:
        """Parse a batch. No sentence affects the parse of another."""
        size = len(form)
        parse = Parse(np.zeros(size, np.uint8), np.full((2, size), -1), np.zeros((2, size), "f"))
        starts = run_starts(sentence)
        cuts = starts[run_starts(starts // BATCH_TOKENS)].tolist()
        for first, end in zip(cuts, [*cuts[1:], size], strict=False):
            # A run-on sentence is cut too, which bounds memory.
            for start in range(first, end, 8 * BATCH_TOKENS):
                part = slice(start, min(end, start + 8 * BATCH_TOKENS))
                states = self._encode(form[part], ending[part], shape[part], sentence[part])
                self._decode(states, sentence[part], parse, part)
        return parse

    def _encode(self, form: Ints, ending: Ints, shape: Ints, sentence: Ints) -> Floats:
        weights = self._weights
        form = np.where(form < len(weights["forms"]), form, 0)
        states = weights["forms"][form] * weights["forms_scale"][form]
        states += weights["endings"][ending % ENDING_BUCKETS]
        states += weights["shapes"][shape]
        size, width = states.shape
        window = np.empty((size, 3, width), np.float32)
        for layer, step in enumerate(DILATIONS):
            window[:step, 0] = window[-step:, 2] = 0
            window[step:, 0], window[:, 1], window[:-step, 2] = (
                states[:-step],
                states,
                states[step:],
            )
            borders = np.flatnonzero(sentence[step:] != sentence[:-step])
            window[borders + step, 0] = window[borders, 2] = 0
            change = window.reshape(size, -1) @ weights["layers"][layer]
            change += weights["layer_biases"][layer]
            states += np.maximum(change, 0, out=change)
        return states

    def _decode(self, states: Floats, sentence: Ints, parse: Parse, part: slice) -> None:
        weights, reach = self._weights, OFFSETS[-1]
        # Scores lie with one row for each choice, because NumPy reduces across rows much faster.
        tag, tag_certainty = _choose(weights["tags"] @ states.T + weights["tag_biases"])
        parse.tag[part] = tag
        keys = np.zeros((len(states) + 2 * reach, weights["keys"].shape[1]), np.float32)
        keys[reach:-reach] = states @ weights["keys"]
        nearby_keys = np.lib.stride_tricks.as_strided(
            keys, (len(states), len(OFFSETS), keys.shape[1]), (keys.strides[0], *keys.strides)
        )
        padded_sentence = np.concatenate([np.full(reach, -1), sentence, np.full(reach, -1)])
        sources = ((CLASS_OF_TAG[tag] > 0) | (tag == Tag.PARTICLE), tag == Tag.PREPOSITION)
        for pointer, is_source in enumerate(sources):
            source = np.flatnonzero(is_source)
            own = states[source]
            scores = weights["offsets"][pointer] @ own.T
            scores += (nearby_keys[source] @ (own @ weights["queries"][pointer])[..., None])[
                ..., 0
            ].T
            scores[padded_sentence[source + OFFSETS[:, None] + reach] != sentence[source]] = -np.inf
            choice, certainty = _choose(scores)
            at = source + part.start
            parse.target[pointer, at] = np.where(choice == reach, -1, at + OFFSETS[choice])
            parse.certainty[pointer, at] = certainty * tag_certainty[source]


def _choose(scores: Floats) -> tuple[Ints, Floats]:
    """Return the best row of each column, and its probability."""
    choice = scores.argmax(axis=0)
    scores -= scores.max(axis=0)
    return choice, 1 / np.exp(np.maximum(scores, -30, out=scores), out=scores).sum(axis=0)
