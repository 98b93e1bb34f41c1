"""The prose on each side of a cursor: enough to analyse, however long its block is."""

from collolint.formats.mask import BREAK

_REACH = 400


def block_before(masked: str, offset: int) -> str:
    return masked[max(offset - _REACH, 0) : offset].rpartition(BREAK)[2]


def block_after(masked: str, offset: int) -> str:
    return masked[offset : offset + _REACH].partition(BREAK)[0]
