"""All the ways to split a text into given words: the best way, and the average over all.

Dynamic programming is sequential, so the text is cut into overlapping lanes that advance together.
Paths from a lane's arbitrary ends meet the true one well within the overlap.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from collolint.arrays import Bools, Floats, Ints

NO_WORD = 0
"""The number of what is no word. A lone symbol may be that; nothing longer may."""

_LANE, _OVERLAP, _LANES_AT_ONCE = 320, 32, 1024
_IMPOSSIBLE = -1e9
_NEGLIGIBLE = 1e-3


@dataclass(frozen=True)
class Lattice:
    longest: Ints  # For each position, the longest word that starts there.
    prefixes: Ints  # [word, length - 1]: the word that its first symbols make.

    @classmethod
    def of(cls, ids: Sequence[Ints], numbers: Sequence[Ints], words: int) -> Self:
        """By length, `ids` has each position's fragment, and `numbers` each fragment's word."""
        longest = np.full(len(ids[0]), NO_WORD, np.int32)
        prefixes = np.full((words, len(ids)), NO_WORD, np.int32)
        for column, (fragments, number) in enumerate(zip(ids, numbers, strict=True)):
            starting = np.append(number, NO_WORD).astype(np.int32)[fragments]
            at = np.flatnonzero(starting)
            shorter = np.full(words, -1)
            shorter[starting[at]] = longest[at]
            present = np.flatnonzero(shorter >= 0)
            prefixes[present] = prefixes[shorter[present]]
            prefixes[present, column] = present
            longest[at] = starting[at]
        return cls(longest, prefixes)

    def best_cuts(self, scores: Floats) -> Bools:
        """Mark where the words start in the split with the highest sum of scores."""
        cuts = [flow.any(axis=1).T.ravel() for _, flow in self._flows(scores, only_best=True)]
        return np.concatenate(cuts)[: len(self.longest)]

    def words_at(self, cuts: Bools) -> Ints:
        """Return the words between the cuts."""
        starts = np.flatnonzero(cuts)
        lengths = np.diff(starts, append=len(cuts)).clip(max=self.prefixes.shape[1])
        return self.prefixes[self.longest[starts], lengths - 1]

    def expected_counts(self, scores: Floats) -> Floats:
        """Count the words of every split, weighted by the exponential of its sum of scores."""
        counts = np.zeros(len(scores))
        for longest, flow in self._flows(scores, only_best=False):
            used = np.flatnonzero(flow > _NEGLIGIBLE)
            step, column, lane = np.unravel_index(used, flow.shape)
            words = self.prefixes[longest[step, lane], column]
            counts += np.bincount(words, flow.ravel()[used], len(scores))
        counts[NO_WORD] = 0
        return counts

    def _flows(self, scores: Floats, only_best: bool) -> Iterator[tuple[Ints, Floats]]:
        """Yield `longest` by [step, lane], and each word's chance by [step, length - 1, lane]."""
        table = scores.astype(np.float32)[self.prefixes]
        table[self.prefixes == NO_WORD] = _IMPOSSIBLE
        table[self.prefixes[:, 0] == NO_WORD, 0] = 0
        padded = np.pad(self.longest, (_OVERLAP, -len(self.longest) % _LANE + _OVERLAP))
        lanes = np.lib.stride_tricks.sliding_window_view(padded, _LANE + 2 * _OVERLAP)[::_LANE]
        for first in range(0, len(lanes), _LANES_AT_ONCE):
            longest = lanes[first : first + _LANES_AT_ONCE].T.copy()
            flow = _flow(_choices(table, longest, only_best))
            yield longest[_OVERLAP:-_OVERLAP], flow[_OVERLAP:-_OVERLAP]


def _choices(table: Floats, longest: Ints, only_best: bool) -> Floats:
    """Going backwards, find the chance of each word's length, given that a word starts there."""
    (steps, lanes), lengths = longest.shape, table.shape[1]
    rest = np.zeros((steps + lengths, lanes), np.float32)
    choices = np.zeros((steps, lengths, lanes), np.float32)
    for step in reversed(range(steps)):
        totals = choices[step]
        np.add(table.take(longest[step], axis=0).T, rest[step + 1 : step + 1 + lengths], out=totals)
        rest[step] = totals.max(axis=0)
        if only_best:
            totals[:] = np.arange(lengths)[:, None] == totals.argmax(axis=0)
        else:
            # The floor keeps clear of subnormal numbers, which are slow.
            np.exp(np.maximum(totals - rest[step], -30), out=totals)
            mass = totals.sum(axis=0)
            totals /= mass
            rest[step] += np.log(mass)
    return choices


def _flow(choices: Floats) -> Floats:
    """Going forwards, weight each choice in place by the chance that a word does start there."""
    steps, lengths, lanes = choices.shape
    reached = np.zeros((steps + lengths, lanes), np.float32)
    reached[0] = 1
    for step in range(steps):
        choices[step] *= reached[step]
        reached[step + 1 : step + 1 + lengths] += choices[step]
    return choices
