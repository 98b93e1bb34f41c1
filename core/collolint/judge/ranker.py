"""A small network that weighs each candidate against leaving the word alone."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np

from collolint.arrays import Array, Floats, Ints, run_starts
from collolint.model.arrayfile import open_arrays


class Ranker:
    """An ensemble of two-layer networks, packed side by side."""

    def __init__(self, weights: Mapping[str, Array], checksum: int = 0) -> None:
        self._weights, self.checksum = weights, checksum

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_arrays(path, "ranker") as file:
            return cls(file.arrays, file.checksum)

    def score(self, features: Floats) -> Floats:
        """Return each candidate's log-odds against the written word."""
        if not len(features):
            return np.zeros(0, np.float32)
        weights = self._weights
        hidden = np.maximum(features @ weights["first"] + weights["first_bias"], 0)
        members = hidden.reshape(len(hidden), *weights["second"].shape[:2]).swapaxes(0, 1)
        hidden = np.maximum(members @ weights["second"] + weights["second_bias"], 0)
        return (hidden * weights["last"][:, None]).sum(axis=2).sum(axis=0) + weights["last_bias"]


def probabilities(site: Ints, log_odds: Floats) -> tuple[Floats, Floats]:
    """Return the chance that each candidate is the meant word, and that its site is wrong."""
    odds, starts = np.exp(log_odds.astype(float).clip(-50, 50)), run_starts(site)
    total = np.repeat(np.add.reduceat(odds, starts), np.diff(starts, append=len(site)))
    return odds / (1 + total), total / (1 + total)
