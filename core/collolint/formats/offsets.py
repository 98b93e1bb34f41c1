"""Turn the UTF-8 offsets of native parsers into code points."""

from collections.abc import Sequence

import numpy as np


def character_offsets(source: str) -> Sequence[int]:
    """Return a table from byte offsets, the end included."""
    if source.isascii():
        return range(len(source) + 1)
    begins_character = np.frombuffer(source.encode() + b" ", np.uint8) & 0xC0 != 0x80
    return (np.cumsum(begins_character, dtype=np.int32) - 1).data
