"""Find where two versions of a text differ, at the speed of comparing memory."""

from collections.abc import Callable

from collolint.findings import Edit

_LONGEST_STEP = 16384


def difference(old: str, new: str) -> Edit:
    """Return the shortest single edit that turns one text into the other."""
    shortest = min(len(old), len(new))
    head = _agreed(shortest, lambda low, high: old[low:high] == new[low:high])
    tail = _agreed(
        shortest - head, lambda low, high: old[-high : -low or None] == new[-high : -low or None]
    )
    return Edit(head, len(old) - tail, new[head : len(new) - tail])


def _agreed(most: int, is_equal: Callable[[int, int], bool]) -> int:
    length, step = 0, _LONGEST_STEP
    while step:
        if length + step <= most and is_equal(length, length + step):
            length += step
        else:
            step //= 2
    return length
