"""Smadja's measures of a skip-bigram ("Retrieving Collocations from Text: Xtract", 1993).

A histogram holds a pair's counts by distance along its last axis.
"""

import numpy as np

from collolint.arrays import Array, Floats

WINDOW = 5


def distances(window: int) -> tuple[int, ...]:
    return (*range(-window, 0), *range(1, window + 1))


DISTANCES = distances(WINDOW)


def strength(count: Array, mean: Array, deviation: Array) -> Floats:
    """Return by how many deviations a count exceeds the mean over the base word's collocates."""
    return np.where(deviation > 0, (count - mean) / np.where(deviation > 0, deviation, 1), 0.0)


def spread(histogram: Array) -> Floats:
    """Return the variance of the counts: it is high when a pair keeps to a few distances."""
    level = np.mean(histogram, axis=-1, dtype=float)
    return np.maximum(np.mean(np.square(histogram, dtype=float), axis=-1) - level * level, 0.0)


def peak(histogram: Array, k1: float = 1.0) -> Floats:
    """Return the count from which a distance is one of the pair's usual ones."""
    return np.mean(histogram, axis=-1, dtype=float) + k1 * np.sqrt(spread(histogram))
