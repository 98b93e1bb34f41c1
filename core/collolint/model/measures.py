"""Association measures, as Manning and Schütze (1999, chapter 5) and Rychlý (2008) define them."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from collolint.arrays import Array, Floats


class Contingency(NamedTuple):
    """How often each pair occurs, how often each of its words does, and the size of the sample."""

    joint: Floats
    first: Floats
    second: Floats
    total: Floats

    @classmethod
    def of(cls, joint: Array, first: Array, second: Array, total: int = 0) -> Self:
        counts = (np.asarray(count, float) for count in (joint, first, second, total))
        return cls(*np.broadcast_arrays(*counts))

    @property
    def expected(self) -> Floats:
        return self.first * self.second / self.total

    def cells(self) -> tuple[Floats, Floats]:
        """Return the observed and the expected counts of the four cells of the table."""
        joint, first, second, total = self
        observed = [joint, first - joint, second - joint, total - first - second + joint]
        expected = [a * b / total for a in (first, total - first) for b in (second, total - second)]
        return np.array(observed), np.array(expected)


def mutual_information(counts: Contingency) -> Floats:
    return np.log2(counts.joint / counts.expected)


def log_likelihood(counts: Contingency) -> Floats:
    observed, expected = counts.cells()
    is_seen = (observed > 0) & (expected > 0)
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=is_seen)
    return 2 * (observed * np.log(ratios)).sum(axis=0)


def t_score(counts: Contingency) -> Floats:
    return (counts.joint - counts.expected) / np.sqrt(counts.joint)


def chi_square(counts: Contingency) -> Floats:
    observed, expected = counts.cells()
    squares = (observed - expected) ** 2
    return np.divide(squares, expected, out=np.zeros_like(squares), where=expected > 0).sum(axis=0)


def log_dice(counts: Contingency) -> Floats:
    return 14 + np.log2(2 * counts.joint / (counts.first + counts.second))


MEASURES: dict[str, Callable[[Contingency], Floats]] = {
    measure.__name__: measure
    for measure in (mutual_information, log_likelihood, t_score, chi_square, log_dice)
}
