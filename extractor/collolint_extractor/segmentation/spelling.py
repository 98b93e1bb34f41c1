"""How much a candidate is spelled like the other words of a lexicon."""

import numpy as np

from collolint.arrays import Floats, Ints, spread_ranges
from collolint_extractor.segmentation.fragments import GAP, Fragments

_ORDER = 4
_EDGE = 0
_SMOOTHING, _UNSEEN = 5, 1e-3


class Spelling:
    """A letter n-gram model in which a word counts once, however common it is.

    So "ft" in "ofthe" looks odd, although it is frequent in running text.
    """

    def __init__(self, letters: Ints, lengths: Ints) -> None:
        padded = lengths + _ORDER
        starts = np.cumsum(padded) - lengths
        symbols = np.full(padded.sum() + 2, _EDGE, np.int32)
        symbols[spread_ranges(starts, lengths)[1]] = letters
        symbols[[0, -1]] = GAP
        self._owner, predicted = spread_ranges(starts, lengths + 1)
        levels = Fragments.count(symbols, _ORDER, least=1).levels
        self._grams = [level.ids[predicted - n + 1] for n, level in levels.items()]
        self._contexts = [np.zeros_like(predicted)]
        self._contexts += [levels[n].ids[predicted - n] for n in range(1, _ORDER)]

    def log_chances(self, counts: Floats) -> Floats:
        """Judge each word by all the others, given how often each occurs."""
        own = -np.expm1(-counts / 2)[self._owner]
        chance = np.full(len(own), _UNSEEN)
        for context, gram in zip(self._contexts, self._grams, strict=True):
            seen, chances = ((np.bincount(ids, own)[ids] - own).clip(0) for ids in (gram, context))
            chance = (seen + _SMOOTHING * chance) / (chances + _SMOOTHING)
        return np.bincount(self._owner, np.log(chance))
