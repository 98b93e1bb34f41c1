"""Array types and idioms that the whole pipeline shares."""

from typing import Any, TypeAlias

import numpy as np

# The names document what an array holds; NumPy's stubs lose track of element types too easily.
Array: TypeAlias = np.ndarray[Any, Any]
Ints: TypeAlias = Array
Floats: TypeAlias = Array
Bools: TypeAlias = Array


def find(table: Ints, keys: Ints) -> Ints:
    """Return the index of each key in a sorted table, or -1."""
    if not len(table):
        return np.full(keys.shape, -1)
    # Keys of another type would make NumPy convert the whole table.
    index = np.minimum(table.searchsorted(keys.astype(table.dtype, copy=False)), len(table) - 1)
    return np.where(table[index] == keys, index, -1)


def take(values: Array, index: Ints) -> Array:
    """Return `values[index]`, with zero where the index is -1."""
    if not len(values):
        return np.zeros(index.shape, values.dtype)
    return values[index] * (index >= 0)


def spread_ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Flatten ranges: return the number of each member's range, and the members."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(lengths) - lengths))[owner]


def run_starts(values: Ints) -> Ints:
    """Return the index at which each run of equal values starts."""
    is_start = np.ones(len(values), bool)
    is_start[1:] = values[1:] != values[:-1]
    return np.flatnonzero(is_start)


def best_of_each(groups: Ints, scores: Floats, most: int = 1) -> Ints:
    """Return the indices of each group's highest scores, by group and then best first."""
    order = np.lexsort((-scores, groups))
    ranked = groups[order]
    return order[np.arange(len(order)) - ranked.searchsorted(ranked) < most]


def narrowest(values: Ints) -> Ints:
    """Return non-negative integers in the smallest type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


def mix(keys: Ints) -> Ints:
    """Scramble 64-bit keys with SplitMix64's finaliser."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
