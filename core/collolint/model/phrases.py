"""The usual phrases of pairs, as a model stores them.

A stored phrase has every word from its first steady one to its last. A word in between that is
only the commonest in its place carries a mark.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from collolint.arrays import Ints, find, narrowest

LOOSE = "\x1f"
GAP = "_"
_LOOSE_WORD = re.compile(f"{LOOSE}[^ ]*")


def steady(phrase: str) -> str:
    """Return a phrase as Xtract gives it, with gaps: "play _ _ role"."""
    return _LOOSE_WORD.sub(GAP, phrase)


def full(phrase: str) -> str:
    """Return a phrase with its gaps filled: "play an important role"."""
    return phrase.replace(LOOSE, "")


@dataclass(frozen=True)
class Phrases:
    pairs: Ints  # Indices in the relation's table, sorted.
    offsets: Ints
    letters: Ints

    def __post_init__(self) -> None:
        if len(self.offsets) != len(self.pairs) + 1:
            raise ValueError("the phrases and their pairs do not match")

    @classmethod
    def of(cls, phrases: Mapping[int, str]) -> Self:
        pairs = sorted(phrases)
        encoded = [phrases[pair].encode() for pair in pairs]
        offsets = narrowest(np.cumsum([0, *map(len, encoded)]))
        letters = np.frombuffer(b"".join(encoded), np.uint8)
        return cls(narrowest(np.array(pairs, int)), offsets, letters)

    def of_pair(self, index: int) -> str:
        at = int(find(self.pairs, np.array([index]))[0])
        if at < 0:
            return ""
        letters = self.letters[self.offsets[at] : self.offsets[at + 1]]
        return letters.tobytes().decode(errors="replace")
