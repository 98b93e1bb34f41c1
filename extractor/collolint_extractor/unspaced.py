"""Recognise a corpus that is written without spaces, and put them in."""

import itertools
from collections.abc import Iterator

import numpy as np

from collolint.analysis.characters import code_points
from collolint.analysis.tokens import Shape, tokenize
from collolint.formats.mask import BREAK

SAMPLE_CHARACTERS = 30_000
# From these lengths on, a run of letters is more likely several words than one.
LONG_RUN, LONG_RUN_OF_IDEOGRAPHS = 20, 5
_IDEOGRAPHS = ((0x3040, 0x30FF), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))


def lacks_spaces(masked: str) -> bool:
    """Tell whether most of a text's letters stand in runs that are too long to be words."""
    thirds = range(0, len(masked), max(len(masked) // 3 + 1, SAMPLE_CHARACTERS // 3))
    sample = " ".join(masked[start : start + SAMPLE_CHARACTERS // 3] for start in thirds)
    tokens = tokenize(sample)
    is_word = tokens.shape <= Shape.NUMBER
    lengths = (tokens.end - tokens.start)[is_word]
    last = code_points(sample)[tokens.end[is_word] - 1]
    is_ideograph = np.any([(last >= low) & (last <= high) for low, high in _IDEOGRAPHS], axis=0)
    is_long = lengths >= np.where(is_ideograph, LONG_RUN_OF_IDEOGRAPHS, LONG_RUN)
    return bool(2 * lengths[is_long].sum() > lengths.sum())


def segmented(texts: Iterator[str]) -> Iterator[str]:
    """Learn words from the start of a corpus, and yield all of it with spaces between them."""
    from collolint_extractor.segmentation import Segmenter

    start, texts = itertools.tee(texts)
    segmenter = Segmenter.learn(line for text in start for line in text.split(BREAK))
    del start  # Or it would keep all the text that follows.
    for text in texts:
        yield BREAK.join(map(" ".join, segmenter.segment(text.split(BREAK))))
