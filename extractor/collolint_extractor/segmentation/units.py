"""Turn lines into symbols: the letters that may be grouped freely, and what is settled already."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from collolint.analysis import characters as ch
from collolint.arrays import Bools, Ints
from collolint_extractor.segmentation.fragments import GAP

_LONGEST_SPACED_WORD = 16
# All scripts before Thai; extended Latin and Greek; Hangul; full-width Latin.
_SPACED_SCRIPTS = ((0, 0x0DFF), (0x1E00, 0x1FFF), (0xAC00, 0xD7A3), (0xFF21, 0xFF5A))
_JOINER = 0x200D  # Makes one emoji of two.


@dataclass(frozen=True)
class Units:
    """Arrays with an entry for each character of `text`."""

    text: str  # The lines, each between two line feeds.
    symbols: Ints  # The folded code point of a letter that is ours to group, else GAP.
    is_blank: Bools
    must_cut: Bools  # A word starts here, whatever the model says.
    must_join: Bools  # The inside of a number, or of a word in a script that has spaces.

    def words(self, cuts: Bools) -> list[list[str]]:
        """Return each line's words, given where the model would start one."""
        codes = ch.code_points(self.text)
        codes = np.where(self.is_blank & (codes != ord("\n")), ord(" "), codes)
        starts = np.flatnonzero((cuts & ~self.must_join) | self.must_cut)
        spaced = np.insert(codes, starts, ord(" ")).tobytes().decode("utf-32-le", "surrogatepass")
        return [line.split() for line in spaced.split("\n")[1:-1]]


def _joined(lines: Sequence[str]) -> str:
    return "\n".join(["", *(line.replace("\n", " ") for line in lines), ""])


def _is_alphabetic(kinds: Ints, folded: Ints) -> Bools:
    """Mark the letters of scripts that are normally written with spaces."""
    in_scripts = [(folded >= first) & (folded <= last) for first, last in _SPACED_SCRIPTS]
    return np.any(in_scripts, axis=0) & (kinds <= ch.UPPER)


def _is_mark(codes: Ints) -> Bools:
    marks = [c for c in np.unique(codes).tolist() if unicodedata.category(chr(c))[0] == "M"]
    return np.isin(codes, marks)


def lacks_spaces(lines: Sequence[str]) -> bool:
    """Whether alphabetic text has lost its spaces, unlike the Latin words in a Chinese text."""
    is_letter = _is_alphabetic(*ch.classify(_joined(lines)))
    runs = np.diff(np.flatnonzero(is_letter[1:] != is_letter[:-1]))[::2]
    return bool(2 * runs[runs > _LONGEST_SPACED_WORD].sum() > runs.sum())


def read_units(lines: Sequence[str], splits_alphabets: bool) -> Units:
    text = _joined(lines)
    kinds, folded = ch.classify(text)

    def between(marks: Bools) -> Bools:
        return np.roll(marks, 1) & np.roll(marks, -1)

    is_alphabetic, is_digit = _is_alphabetic(kinds, folded), kinds == ch.DIGIT
    is_alphabetic |= (kinds == ch.APOSTROPHE) & between(is_alphabetic)
    is_whole = is_digit | (((kinds == ch.DOT) | (folded == ord(","))) & between(is_digit))
    is_whole |= (folded == ord("%")) & np.roll(is_digit, 1)
    if not splits_alphabets:
        is_whole |= is_alphabetic
        is_whole |= (kinds >= ch.HYPHEN) & (kinds <= ch.TECHNICAL) & between(is_whole)
    is_free = ((kinds <= ch.UPPER) | is_alphabetic) & ~is_whole
    must_join = is_whole & np.roll(is_whole, 1)
    must_join |= (kinds == ch.HIDDEN) | _is_mark(folded) | np.roll(folded == _JOINER, 1)
    must_cut = ~must_join & ~(is_free & np.roll(is_free, 1))
    must_cut |= is_free & (kinds == ch.UPPER) & np.roll(kinds == ch.LOWER, 1)
    symbols = np.where(is_free, folded.astype(np.int32), np.int32(GAP))
    is_blank = (kinds == ch.SPACE) | (kinds == ch.BLOCK)
    return Units(text, symbols, is_blank, must_cut, must_join)
