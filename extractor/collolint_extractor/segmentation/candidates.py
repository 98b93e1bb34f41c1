"""The fragments that may be words: those that hold together, and whose neighbours vary."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from collolint.analysis.characters import span_keys, word_keys
from collolint.arrays import Bools, Floats, Ints, spread_ranges
from collolint_extractor.segmentation.fragments import Fragments
from collolint_extractor.segmentation.lattice import Lattice


@dataclass(frozen=True)
class Candidates:
    """Parallel arrays, by length. Entry 0 is the lattice's NO_WORD, and has no length."""

    length: Ints
    fragment: Ints  # The id among the fragments of that length.
    example: Ints
    frequency: Ints  # As a word or not.
    cohesion: Floats
    entropy: Floats  # The lower of the two sides.
    autonomy: Floats

    @classmethod
    def of(cls, fragments: Fragments, longest: int, context: tuple[Ints, Ints] | None) -> Self:
        """Score every fragment. `context` is for the entropy, in place of single symbols."""
        columns: list[tuple[Ints, ...]] = [(np.zeros(1, int),) * len(fields(cls))]
        neighbours, shorter = fragments.neighbours(1), np.zeros((2, 0))
        for length in range(1, longest + 1):
            level = fragments.levels[length]
            entropy = fragments.boundary_entropy(length, *neighbours)
            autonomy, shorter = _autonomy(fragments, length, entropy, shorter), entropy
            if context:
                entropy = fragments.boundary_entropy(length, *context)
            numbers = np.full(len(level.counts), length), np.arange(len(level.counts))
            scores = fragments.cohesion(length), entropy.min(axis=0), autonomy
            columns.append((*numbers, level.examples, level.counts, *scores))
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    def __len__(self) -> int:
        return len(self.length)

    def keep(self, is_kept: Bools) -> Self:
        """Single symbols always stay, so that every text has a split."""
        kept = np.flatnonzero(is_kept | (self.length <= 1))
        return type(self)(*(getattr(self, column.name)[kept] for column in fields(self)))

    def letters(self, symbols: Ints) -> Ints:
        """Return the symbols of all the candidates, end to end."""
        return symbols[spread_ranges(self.example, self.length)[1]]

    def are_among(self, words: Collection[str], symbols: Ints) -> Bools:
        keys = span_keys(self.letters(symbols).astype(np.uint32), self.length[1:])
        return np.append(False, np.isin(keys, word_keys([word for word in words if word])))

    def lattice(self, fragments: Fragments) -> Lattice:
        ids, numbers = [], []
        for length in range(1, self.length[-1] + 1):
            level, words = fragments.levels[length], np.flatnonzero(self.length == length)
            ids.append(level.ids)
            numbers.append(np.zeros(len(level.counts), np.int32))
            numbers[-1][self.fragment[words]] = words
        return Lattice.of(ids, numbers, len(self))


def _autonomy(fragments: Fragments, length: int, entropy: Floats, shorter: Floats) -> Floats:
    """How much more than usual the entropy rises with the first and with the last symbol.

    This is Magistry and Sagot's normalised variation of branching entropy.
    """
    rise = entropy.sum(axis=0)
    if length > 1:
        tail, head = (fragments.parts(length, offset, length - 1) for offset in (1, 0))
        rise -= shorter[0, tail] + shorter[1, head]
    return rise - rise.sum() / max(len(rise), 1)
