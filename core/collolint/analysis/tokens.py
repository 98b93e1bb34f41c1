"""Split masked text into tokens and sentences."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from collolint.analysis import characters as ch
from collolint.arrays import Bools, Ints, spread_ranges

CLITICS = ("'s", "'d", "'m", "'re", "'ve", "'ll", "n't")
_SENTENCE_ENDS = ch.word_keys(list(".!?…。"))
_TITLES = ("dr", "jr", "mr", "mrs", "ms", "prof", "st")
_ABBREVIATIONS = ch.word_keys(
    [*_TITLES, "al", "approx", "cf", "e.g", "fig", "i.e", "u.k", "u.s", "vs"]
)
# Corpora write inline code as "X", so masked code gets that key.
CODE_KEY = ch.word_keys(["x"])[0]
_PADDING = " " * 4


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3
    NUMBER = 4
    CODE = 5  # Masked code, and addresses, paths and identifiers in prose.
    PUNCTUATION = 6


@dataclass(frozen=True)
class Tokens:
    """Parallel arrays with an entry for each token."""

    text: str
    start: Ints
    end: Ints
    key: Ints  # Equal for equal words, whatever their case.
    ending: Ints  # The last three characters, packed.
    shape: Ints
    sentence: Ints

    def __len__(self) -> int:
        return len(self.start)

    def written(self, index: int) -> str:
        return self.text[self.start[index] : self.end[index]]

    def spellings(self, indices: Ints) -> list[str]:
        spans = zip(self.start[indices].tolist(), self.end[indices].tolist(), strict=True)
        return [ch.fold(self.text[start:end]) for start, end in spans]

    def neighbours(self, indices: Ints, offsets: Ints) -> Ints:
        """Return the tokens at each offset from each index, or -1 outside its sentence."""
        near = indices[:, None] + offsets
        inside = self.sentence.take(near, mode="clip") == self.sentence[indices, None]
        return np.where(inside & (near >= 0) & (near < len(self)), near, -1)


def tokenize(masked: str) -> Tokens:
    kinds, folded = ch.classify(_PADDING + masked + _PADDING)
    visible = None
    if kinds.max() == ch.HIDDEN:
        visible = np.flatnonzero(kinds != ch.HIDDEN)
        kinds, folded = kinds[visible], folded[visible]

    in_word = _word_characters(kinds)
    inked = kinds < ch.SPACE
    continues = in_word.copy()
    continues[1:] &= in_word[:-1]
    _split_clitics(continues, kinds, folded)
    start = np.flatnonzero(inked & ~continues)
    end = np.flatnonzero(inked[:-1] & ~continues[1:]) + 1
    length = end - start

    key = ch.span_keys(folded[inked], length)
    shape = _shapes(kinds[inked], length)
    key[kinds[start] == ch.CODE] = CODE_KEY
    ending = sum(
        folded[end - back].astype(int) * (length >= back) << 7 * back for back in (1, 2, 3)
    )
    sentence = _number_sentences(key, shape, start, end, kinds)
    if visible is not None:
        start, end = visible[start], visible[end - 1] + 1
    start, end = start - len(_PADDING), end - len(_PADDING)
    return Tokens(masked, start, end, key, np.asarray(ending), shape, sentence)


def _word_characters(kinds: Ints) -> Bools:
    """Mark letters and digits, and the signs that join them, as in "well-known" or "a://b"."""
    in_word = kinds <= ch.CODE
    is_sign = (kinds >= ch.HYPHEN) & (kinds <= ch.TECHNICAL)
    first, after = (np.flatnonzero(is_sign[1:] != is_sign[:-1]) + 1).reshape(-1, 2).T
    is_dash_or_dots = (after - first > 1) & (kinds[first] != ch.TECHNICAL)
    lacks_space = (
        (kinds[first] == ch.DOT)
        & (kinds[first - 1] == ch.LOWER)
        & (kinds[after] == ch.UPPER)
        & (kinds[after + 1] != ch.UPPER)
    )
    joins = in_word[first - 1] & in_word[after] & ~is_dash_or_dots & ~lacks_space
    in_word[spread_ranges(first[joins], (after - first)[joins])[1]] = True
    return in_word


def _split_clitics(continues: Bools, kinds: Ints, folded: Ints) -> None:
    apostrophes = np.flatnonzero((kinds == ch.APOSTROPHE) & continues)
    for clitic in CLITICS:
        at = apostrophes - clitic.index("'")
        for place, character in enumerate(clitic):
            at = at[folded[at + place] == ord(character)]
        continues[at[~continues[at + len(clitic)]]] = False


# One bit for each character class; a token's shape follows from the classes that it holds.
def _shapes(kinds: Ints, length: Ints) -> Ints:
    if not len(length):
        return np.zeros(0, np.uint8)
    start = np.cumsum(length) - length
    first = kinds[start]
    bits = np.left_shift(1, kinds, dtype=np.uint16)
    bits[start] = 0
    rest = np.bitwise_or.reduceat(bits, start)
    whole = rest | np.left_shift(1, first, dtype=np.uint16)

    def has(classes: Ints, *wanted: int) -> Bools:
        return classes & sum(1 << kind for kind in wanted) > 0

    rules = {
        Shape.PUNCTUATION: (first > ch.CODE) & (length == 1),
        Shape.NUMBER: first == ch.DIGIT,
        Shape.CODE: has(whole, ch.CODE, ch.DOT, ch.TECHNICAL),
        Shape.LOWER: ~has(whole, ch.UPPER, ch.DIGIT),
        Shape.TITLE: ~has(rest, ch.UPPER, ch.DIGIT),
        Shape.UPPER: ~has(whole, ch.LOWER, ch.DIGIT),
    }
    return np.select(list(rules.values()), list(rules), Shape.MIXED).astype(np.uint8)


def _number_sentences(key: Ints, shape: Ints, start: Ints, end: Ints, kinds: Ints) -> Ints:
    block = np.flatnonzero(kinds == ch.BLOCK).searchsorted(start)
    stops = np.flatnonzero(shape[:-1] == Shape.PUNCTUATION)
    stops = stops[(key[stops, None] == _SENTENCE_ENDS).any(axis=1)]
    before = stops - 1
    is_initial = (shape[before] == Shape.TITLE) & (end[before] - start[before] == 1)
    is_short_form = (is_initial & (key[before] != CODE_KEY)) | (
        key[before, None] == _ABBREVIATIONS
    ).any(axis=1)
    is_short_form &= (kinds[start[stops]] == ch.DOT) & (end[before] == start[stops])
    opens = np.zeros(len(key), bool)
    opens[stops[~is_short_form] + 1] = True
    opens[1:] |= block[1:] != block[:-1]
    return np.cumsum(opens)
