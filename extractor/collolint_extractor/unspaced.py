"""Recognise a corpus that is written without spaces, and put them in."""

import itertools
from collections.abc import Iterator

import numpy as np

from collolint.analysis.characters import code_points
from collolint.analysis.tokens import Shape, tokenize
from collolint.arrays import Bools, Ints
from collolint.formats.mask import BREAK

SAMPLE_CHARACTERS = 30_000
# From these lengths on, a run of letters is more likely several words than one.
LONG_RUN, LONG_RUN_OF_IDEOGRAPHS = 20, 5
COMPOUND_RATIO = 2  # How much commoner than a compound each of its parts must be.
_IDEOGRAPHS = ((0x3040, 0x30FF), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))


def is_unspaced(masked: str) -> bool:
    """Tell whether most of a text's letters stand in runs that are too long to be words."""
    thirds = range(0, len(masked), max(len(masked) // 3 + 1, SAMPLE_CHARACTERS // 3))
    sample = " ".join(masked[start : start + SAMPLE_CHARACTERS // 3] for start in thirds)
    tokens = tokenize(sample)
    is_word = tokens.shape <= Shape.NUMBER
    lengths = (tokens.end - tokens.start)[is_word]
    is_ideograph = _are_ideographs(code_points(sample)[tokens.end[is_word] - 1])
    is_long = lengths >= np.where(is_ideograph, LONG_RUN_OF_IDEOGRAPHS, LONG_RUN)
    return bool(2 * lengths[is_long].sum() > lengths.sum())


def segmented(texts: Iterator[str]) -> Iterator[str]:
    """Learn words from the start of a corpus, and yield all of it with spaces between them."""
    from collolint_extractor.segmentation import Segmenter

    start, texts = itertools.tee(texts)
    segmenter = Segmenter.learn(line for text in start for line in text.split(BREAK))
    del start  # Or it would keep all the text that follows.
    compounds = _compounds({word.text: word.count for word in segmenter.words})
    for text in texts:
        lines = segmenter.segment(text.split(BREAK))
        yield BREAK.join(" ".join(compounds.get(word, word) for word in line) for line in lines)


def _compounds(counts: dict[str, int]) -> dict[str, str]:
    """Split the words of ideographs that are two commoner words.

    The firmest collocations, such as 打电话, look like single words to the segmenter.
    """
    long_words = [word for word in counts if len(word) > 2]
    is_ideograph = _are_ideographs(code_points("".join(word[-1] for word in long_words)))
    splits = {}
    for word in itertools.compress(long_words, is_ideograph):
        halves = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
        rarer, parts = max((min(counts.get(half, 0) for half in pair), pair) for pair in halves)
        if rarer > COMPOUND_RATIO * counts[word]:
            splits[word] = " ".join(parts)
    return splits


def _are_ideographs(codes: Ints) -> Bools:
    return np.any([(codes >= low) & (codes <= high) for low, high in _IDEOGRAPHS], axis=0)
