"""Frequencies of runs of one to three words, which need no parse: a second opinion on the pairs.

The table is an XOR filter (Graf and Lemire 2020): three cells together give an n-gram's level and
a fingerprint, so the n-grams themselves take no space.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from collolint.arrays import Floats, Ints, mix
from collolint.model.arrayfile import open_arrays

LEVEL_BITS = 5
LEVEL_STEP = 0.5  # A level is a logarithm of the frequency, in steps of this size.


def ngram_keys(*symbols: Ints) -> Ints:
    packed = np.zeros(np.broadcast(*symbols).shape, np.uint64)
    for symbol in symbols:
        packed = (packed << np.uint64(20)) + (np.asarray(symbol) + 1).astype(np.uint64)
    return mix(packed)


def cell_indices(keys: Ints, width: int) -> list[Ints]:
    """Return each key's cell in each of the table's three rows."""
    halves = keys >> np.uint64(32), keys & np.uint64(2**32 - 1), mix(keys) >> np.uint64(32)
    return [(half * np.uint64(width) >> np.uint64(32)).astype(int) for half in halves]


def fingerprints(keys: Ints) -> Ints:
    return (keys << np.uint64(LEVEL_BITS)).astype(np.uint16)


@dataclass(frozen=True)
class Ngrams:
    symbols: Ints  # For each form: its usual lemma, or a stand-in for all determiners or numbers.
    cells: Ints
    stop: int  # The symbol that stands before and after a sentence.
    checksum: int

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_arrays(path, "ngrams") as file:
            return cls(**file.arrays, stop=file.metadata["stop"], checksum=file.checksum)

    def log_frequency(self, *symbols: Ints) -> Floats:
        """Return the logarithm of each n-gram's frequency, or 0 where it is too rare to be kept."""
        keys = ngram_keys(*symbols)
        level = fingerprints(keys)
        for row, index in zip(self.cells, cell_indices(keys, self.cells.shape[1]), strict=True):
            level ^= row[index]
        return level * (level < 2**LEVEL_BITS) * np.float32(LEVEL_STEP)
