"""The counts of one part of a corpus, and the store that keeps the parts until they are merged."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from collolint.arrays import Ints, find, run_starts, spread_ranges
from collolint.errors import ModelError
from collolint.model.arrayfile import open_arrays, write_arrays

KIND = "shard-1"
BARRIER = 0
"""The key and the id of punctuation, code and the gap between sentences."""


@dataclass(frozen=True)
class Shard:
    """Words have ids of the shard's own; their keys are the same in every shard."""

    sizes: Ints  # The numbers of words and of tokens.
    # An entry for each word.
    keys: Ints
    frequencies: Ints
    lengths: Ints
    letters: Ints  # The words' code points, end to end.
    # An entry for each pair at each distance, sorted by relation.
    relation: Ints
    first: Ints
    second: Ints
    link: Ints
    distance: Ints
    count: Ints
    # Empty unless phrases are wanted.
    text: Ints  # The ids of the words as they were written.
    positions: Ints  # Where in `text` the first words stand: `count` places for each entry.

    def rows_of(self, relation: int) -> slice:
        start, end = (
            int(self.relation.searchsorted(np.uint8(relation), side)) for side in ("left", "right")
        )
        return slice(start, end)


class WordsSeen(NamedTuple):
    """Every word of a corpus. Its id is its place among the sorted keys."""

    keys: Ints
    frequencies: Ints


class Vocabulary(NamedTuple):
    """Words in the order of their keys."""

    keys: Ints
    spellings: list[str]

    def spell(self, keys: Ints) -> list[str]:
        return [self.spellings[at] for at in find(self.keys, keys).tolist()]


def distinct(values: Ints) -> Ints:
    """Return the values sorted, each once. `np.unique` takes many times as long."""
    ordered = np.sort(values, axis=None)
    return ordered[run_starts(ordered)]


def text_of(letters: Ints) -> str:
    return letters.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


class ShardStore:
    """Holds shards in memory up to a number of bytes, and the rest in a folder."""

    def __init__(self, folder: Path, held_bytes: int) -> None:
        self.folder, self._room = folder, held_bytes
        self._shards: list[Shard | Path] = []
        self.words = self.tokens = self.resumed = 0
        self.rows = np.zeros(256, int)  # By relation.

    def __iter__(self) -> Iterator[Shard]:
        for shard in self._shards:
            yield _load(shard) if isinstance(shard, Path) else shard

    def __len__(self) -> int:
        return len(self._shards)

    def finished(self, name: str) -> Shard | None:
        """Return the shard that an earlier run left under this name, if it is whole."""
        try:
            return _load(self.folder / name)
        except ModelError:
            return None

    def add(self, name: str, shard: Shard, is_saved: bool) -> None:
        if not shard.sizes[0]:
            return
        self._room -= sum(array.nbytes for array in vars(shard).values())
        if self._room < 0 and not is_saved:
            write_arrays(self.folder / name, KIND, vars(shard))
        self._shards.append(self.folder / name if self._room < 0 else shard)
        self.resumed += is_saved
        self.words += int(shard.sizes[0])
        self.tokens += int(shard.sizes[1])
        self.rows += np.bincount(shard.relation, minlength=len(self.rows))

    @cached_property
    def words_seen(self) -> WordsSeen:
        """Ask for this only once every shard has been added."""
        parts: list[Ints] = []
        for shard in self:
            parts.append(shard.keys.copy())
            if sum(map(len, parts)) > 2 * len(parts[0]):
                parts = [distinct(np.concatenate(parts))]
        keys = distinct(np.concatenate(parts))
        frequencies = np.zeros(len(keys), int)
        for shard in self:
            np.add.at(frequencies, keys.searchsorted(shard.keys), shard.frequencies.astype(int))
        return WordsSeen(keys, frequencies)

    def vocabulary(self, keys: Ints) -> Vocabulary:
        """Return the spellings of the words with these keys."""
        keys = distinct(keys)
        spellings, missing = [""] * len(keys), np.arange(len(keys))
        for shard in self:
            if not len(missing):
                break
            at = find(keys[missing], shard.keys)
            ids = np.flatnonzero(at >= 0)
            lengths = shard.lengths.astype(int)
            starts = np.cumsum(lengths) - lengths
            text = text_of(shard.letters[spread_ranges(starts[ids], lengths[ids])[1]])
            ends = np.cumsum(lengths[ids]).tolist()
            for place, start, end in zip(missing[at[ids]].tolist(), [0, *ends], ends, strict=False):
                spellings[place] = text[start:end]
            missing = np.delete(missing, at[ids])
        return Vocabulary(keys, spellings)


def _load(path: Path) -> Shard:
    with open_arrays(path, KIND) as file:
        return Shard(**file.arrays)
