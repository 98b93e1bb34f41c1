"""Character classes, case folding and word keys."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np

from collolint.arrays import Ints, mix
from collolint.formats.mask import BREAK, OPAQUE, SKIP

# The order matters: everything up to CODE makes words, and HYPHEN to TECHNICAL may join them.
(
    LOWER,
    UPPER,
    DIGIT,
    CODE,
    HYPHEN,
    APOSTROPHE,
    DOT,
    TECHNICAL,
    PUNCTUATION,
    SPACE,
    BLOCK,
    HIDDEN,
) = range(12)

_PLAIN_FORMS = str.maketrans("‘’ʼ´“”„«»‐‑", '\'\'\'\'"""""--')
_CLASSES = {"-": HYPHEN, "'": APOSTROPHE, ".": DOT, OPAQUE: CODE, BREAK: BLOCK, SKIP: HIDDEN}
_WEIGHTS = mix(np.arange(1, 257, dtype=np.uint64)) | np.uint64(1)


@cache
def _describe(code: int) -> tuple[int, int]:
    character = chr(code).translate(_PLAIN_FORMS)
    category = unicodedata.category(character)
    if character in _CLASSES:
        kind = _CLASSES[character]
    elif category[0] in "LM":
        kind = UPPER if character.isupper() else LOWER
    elif category[0] == "N":
        kind = DIGIT
    elif character.isspace() or category == "Cc" or character == "\u200b":
        kind = SPACE
    elif category == "Cf":
        kind = HIDDEN
    else:
        kind = TECHNICAL if character in "_/\\@=:#&+~%" else PUNCTUATION
    lower = character.lower()
    return kind, ord(lower if len(lower) == 1 else character)


_ASCII = np.array([_describe(code) for code in range(128)])
_ASCII_KINDS = _ASCII[:, 0].astype(np.uint8)
_ASCII_FOLDED = _ASCII[:, 1].astype(np.uint32)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def classify(text: str) -> tuple[Ints, Ints]:
    """Return each character's class, and its code point in lower case with plain quotes."""
    codes = code_points(text)
    kinds, folded = _ASCII_KINDS.take(codes, mode="clip"), _ASCII_FOLDED.take(codes, mode="clip")
    if not text.isascii():
        where = np.flatnonzero(codes > 127)
        distinct, which = np.unique(codes[where], return_inverse=True)
        kinds[where], folded[where] = np.array([_describe(c) for c in distinct.tolist()])[which].T
    return kinds, folded


def fold(word: str) -> str:
    """Return a word as it is counted: in lower case, with plain quotes and no hidden characters."""
    if word.isascii():
        return word.replace(SKIP, "").lower()
    return "".join(chr(code) for kind, code in map(_describe, map(ord, word)) if kind != HIDDEN)


def span_keys(folded: Ints, lengths: Ints) -> Ints:
    """Return a 64-bit key for each of the non-empty spans that tile `folded`."""
    if not len(lengths):
        return np.zeros(0, np.uint64)
    starts = np.cumsum(lengths) - lengths
    places = np.arange(len(folded)).astype(np.uint8) - np.repeat(starts.astype(np.uint8), lengths)
    return np.add.reduceat(_WEIGHTS.take(places) * folded, starts)


def word_keys(words: Sequence[str]) -> Ints:
    """Return the keys that the tokenizer gives to these non-empty words."""
    return span_keys(classify("".join(words))[1], np.array([len(word) for word in words], int))
