"""Choose an entropy threshold by its information gain about word against non-word."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from collolint.arrays import Bools, Floats
from collolint_extractor.figures import FigureFile

_STEP = 0.05


def binary_entropy(chance: Floats | float) -> Floats:
    chances = np.clip([chance, np.subtract(1, chance)], 1e-300, 1)
    return -(chances * np.log2(chances)).sum(axis=0)


def information_gain(
    word: float, above: Floats | float, word_above: Floats | float, word_below: Floats | float
) -> Floats:
    """Return bits, from P(word), P(above the threshold), P(word | above) and P(word | below)."""
    left = above * binary_entropy(word_above) + (1 - above) * binary_entropy(word_below)
    return binary_entropy(word) - left


@dataclass(frozen=True)
class GainCurve:
    thresholds: Floats
    gains: Floats

    @classmethod
    def of(cls, entropies: Floats, is_word: Bools) -> Self:
        thresholds = np.arange(0, entropies.max() + _STEP, _STEP)
        below = np.sort(entropies).searchsorted(thresholds)
        words_below = np.sort(entropies[is_word]).searchsorted(thresholds)
        above, words_above = len(entropies) - below, is_word.sum() - words_below
        chances = words_above / above.clip(1), words_below / below.clip(1)
        return cls(thresholds, information_gain(is_word.mean(), above / len(entropies), *chances))

    @property
    def best(self) -> float:
        return float(self.thresholds[self.gains.argmax()])


class GainPlot(FigureFile):
    def save(self, curve: GainCurve) -> None:
        axes = self.figure.subplots()
        axes.plot(curve.thresholds, curve.gains)
        axes.axvline(curve.best, color="grey", linestyle="--", label=f"best: {curve.best:.2f}")
        axes.set(xlabel="boundary entropy threshold (bits)", ylabel="information gain (bits)")
        axes.legend()
        self.write()
