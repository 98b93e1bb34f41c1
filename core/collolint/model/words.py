"""A numbered list of words that is searched by key, with nothing to decode on loading."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from collolint.analysis.characters import word_keys
from collolint.arrays import Ints, find, narrowest, take

UNKNOWN = 0


@dataclass(frozen=True)
class Words:
    """Word 0 is the empty string, and stands for every word that the list lacks."""

    letters: Ints
    offsets: Ints
    sorted_keys: Ints
    sorted_ids: Ints

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        """Number distinct, case-folded words from 1."""
        encoded = [word.encode() for word in words]
        keys = word_keys(words)
        order = np.argsort(keys)
        offsets = np.cumsum([0, 0, *map(len, encoded)])
        letters = np.frombuffer(b"".join(encoded), np.uint8)
        return cls(letters, narrowest(offsets), keys[order], narrowest(order + 1))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, word: int) -> str:
        letters = self.letters[self.offsets[word] : self.offsets[int(word) + 1]]
        return letters.tobytes().decode(errors="replace")

    def spellings(self) -> list[str]:
        letters, offsets = self.letters.tobytes(), self.offsets.tolist()
        return [letters[start:end].decode(errors="replace") for start, end in pairwise(offsets)]

    @cached_property
    def keys(self) -> Ints:
        keys = np.zeros(len(self), np.uint64)
        keys[self.sorted_ids] = self.sorted_keys
        return keys

    def ids_of_keys(self, keys: Ints) -> Ints:
        return take(self.sorted_ids, find(self.sorted_keys, keys)).astype(int)

    def ids(self, words: Sequence[str]) -> Ints:
        return self.ids_of_keys(word_keys([word or " " for word in words]))

    def id(self, word: str) -> int:
        return int(self.ids([word])[0])
