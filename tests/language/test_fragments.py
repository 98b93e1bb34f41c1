"""The vectorised counts against their definitions."""

from collections import Counter
from itertools import product
from math import exp, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint_extractor.segmentation.fragments import GAP, Fragments
from collolint_extractor.segmentation.gain import GainCurve, binary_entropy, information_gain
from collolint_extractor.segmentation.lattice import Lattice

sequences = st.lists(st.integers(GAP, 2), max_size=60).map(lambda middle: (GAP, *middle, GAP))


def places(symbols, fragment):
    return [at for at in range(len(symbols)) if symbols[at : at + len(fragment)] == fragment]


def entropy(contexts, width):
    """A context that is cut short is unlike any other."""
    kinds = Counter(c if len(c) == width and GAP not in c else n for n, c in enumerate(contexts))
    return -sum(n / len(contexts) * log2(n / len(contexts)) for n in kinds.values())


@given(sequences, st.integers(2, 3), st.integers(1, 3))
def test_counts_cohesion_and_entropy(symbols, length, width):
    fragments = Fragments.count(np.array(symbols), 3)
    level, total = fragments.levels[length], len(symbols) - symbols.count(GAP)
    found = [symbols[at : at + length] for at in level.examples]
    assert found == [f for f in product(range(3), repeat=length) if len(places(symbols, f)) > 1]
    cohesion = fragments.cohesion(length)
    left, right = fragments.boundary_entropy(length, *fragments.neighbours(width))
    for number, fragment in enumerate(found):
        starts = places(symbols, fragment)
        assert np.flatnonzero(level.ids == number).tolist() == starts
        assert level.counts[number] == len(starts)
        splits = [(fragment[:cut], fragment[cut:]) for cut in range(1, length)]
        chance = max(len(places(symbols, a)) * len(places(symbols, b)) for a, b in splits) / total
        assert cohesion[number] == pytest.approx(log2(len(starts) / chance))
        before = [symbols[max(at - width, 0) : at] for at in starts]
        after = [symbols[at + length : at + length + width] for at in starts]
        assert left[number] == pytest.approx(entropy(before, width), abs=1e-9)
        assert right[number] == pytest.approx(entropy(after, width), abs=1e-9)


def test_the_published_information_gain():
    assert binary_entropy(0.0222) == pytest.approx(0.1537, abs=1e-4)
    assert information_gain(0.0222, 0.6367, 0.0341, 0.0013) == pytest.approx(0.0119, abs=1e-4)


def test_the_curve_has_the_published_gain_at_its_threshold():
    # The published chances are rounded, so no sample has all four exactly.
    sizes = [21_711, 614_989, 472, 362_828]
    curve = GainCurve.of(np.repeat([2, 2, 0.5, 0.5], sizes), np.repeat([True, False] * 2, sizes))
    assert np.interp(1, curve.thresholds, curve.gains) == pytest.approx(0.0119, abs=3e-4)
    assert 0.5 < curve.best <= 2


def test_the_lattice_weighs_every_split_across_its_lanes():
    # In "ab ab ab ...", each "ab" is one word or two.
    symbols = np.array([GAP, 0, 1] * 1000 + [GAP])
    ids = [level.ids for level in Fragments.count(symbols, 2).levels.values()]
    lattice = Lattice.of(ids, [np.array([1, 2]), np.array([3])], words=4)
    scores, whole = np.array([0, -1, -2, -2.5]), 1 / (1 + exp(-0.5))
    expected = 1000 * np.array([0, 1 - whole, 1 - whole, whole])
    assert lattice.expected_counts(scores) == pytest.approx(expected, rel=1e-3)
    assert lattice.words_at(lattice.best_cuts(scores)).tolist() == [0, 3] * 1000 + [0]
