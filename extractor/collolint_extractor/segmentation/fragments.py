"""Count the repeated fragments of a sequence, and score their cohesion and boundary entropy.

The symbols are characters when looking for words, and words when looking for terms and phrases.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from collolint.arrays import Floats, Ints, find, run_starts

GAP = -1
"""A symbol that no fragment holds, such as punctuation. As an id: no counted fragment."""


@dataclass(frozen=True)
class Level:
    """The fragments of one length, numbered."""

    length: int
    ids: Ints  # For each position, the fragment that starts there.
    keys: Ints  # The id of all but the last symbol, then that symbol, packed and sorted.
    counts: Ints
    examples: Ints  # A position at which each fragment starts.


@dataclass(frozen=True)
class Fragments:
    levels: dict[int, Level]  # By length, from 1.

    @classmethod
    def count(cls, symbols: Ints, longest: int, least: int = 2) -> Self:
        """Number every symbol, and the longer fragments that occur at least `least` times.

        The sequence must start and end with a GAP.
        """
        levels, starts = {}, np.arange(len(symbols))
        ids = np.zeros(len(symbols), np.int32)
        for length in range(1, longest + 1):
            starts, keys = _extend(symbols, ids, starts, length)
            order = np.argsort(keys)
            firsts = run_starts(keys[order])
            counts = np.diff(firsts, append=len(keys))
            is_kept = counts >= (least if length > 1 else 1)
            ids = np.full(len(symbols), GAP, np.int32)
            ids[starts[order]] = np.repeat(np.where(is_kept, np.cumsum(is_kept) - 1, GAP), counts)
            examples = order[firsts[is_kept]]
            levels[length] = Level(length, ids, keys[examples], counts[is_kept], starts[examples])
            starts = np.flatnonzero(ids != GAP)
        return cls(levels)

    def locate(self, symbols: Ints) -> list[Ints]:
        """Return each level's `ids` for another sequence."""
        found, starts = [], np.arange(len(symbols))
        ids = np.zeros(len(symbols), np.int32)
        for level in self.levels.values():
            starts, keys = _extend(symbols, ids, starts, level.length)
            ids = np.full(len(symbols), GAP, np.int32)
            ids[starts] = find(level.keys, keys)
            found.append(ids)
            starts = starts[ids[starts] != GAP]
        return found

    def parts(self, length: int, offset: int, part_length: int) -> Ints:
        """Return the id of one part of each fragment of this length."""
        return self.levels[part_length].ids[self.levels[length].examples + offset]

    def cohesion(self, length: int) -> Floats:
        """Return each fragment's pointwise mutual information at its weakest split, in bits."""
        counts = self.levels[length].counts
        chance = np.zeros(len(counts))
        for split in range(1, length):
            head = self.levels[split].counts[self.parts(length, 0, split)]
            tail = self.levels[length - split].counts[self.parts(length, split, length - split)]
            chance = np.maximum(chance, head * tail / self.levels[1].counts.sum())
        return np.log2(counts / chance) if length > 1 else np.full(len(counts), np.inf)

    def neighbours(self, width: int) -> tuple[Ints, Ints]:
        """Return the fragments of this width that end at and start at each position."""
        ids = self.levels[width].ids
        return np.roll(ids, width), ids

    def boundary_entropy(self, length: int, before: Ints, after: Ints) -> Floats:
        """Return the entropy of what precedes and what follows each fragment: two rows, in bits.

        `before` and `after` number the context on each side of each position. Every GAP counts as a
        new context, since anything may stand beyond punctuation.
        """
        level = self.levels[length]
        starts = np.flatnonzero(level.ids != GAP)
        owners, entropies = level.ids[starts], []
        for contexts in (before[starts], after[starts + length]):
            keys, repeats = np.unique(_pack(owners, contexts)[contexts != GAP], return_counts=True)
            sameness = np.bincount(keys >> 32, repeats * np.log2(repeats), len(level.counts))
            entropies.append(np.log2(level.counts) - sameness / level.counts)
        return np.maximum(entropies, 0)


def _extend(symbols: Ints, ids: Ints, starts: Ints, length: int) -> tuple[Ints, Ints]:
    """Grow the fragments at `starts` by a symbol. Return those that meet no GAP, and their keys."""
    starts = starts[symbols[starts + length - 1] != GAP]
    return starts, _pack(ids[starts], symbols[starts + length - 1])


def _pack(high: Ints, low: Ints) -> Ints:
    return high.astype(np.int64) << 32 | low
