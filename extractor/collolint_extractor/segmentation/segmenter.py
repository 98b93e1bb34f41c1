"""Learn a lexicon from text without spaces, and split text with it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from collolint.analysis.characters import code_points
from collolint.arrays import Ints
from collolint.errors import CollolintError
from collolint_extractor.segmentation.candidates import Candidates
from collolint_extractor.segmentation.estimation import WordModel, estimate, priors_for
from collolint_extractor.segmentation.fragments import GAP, Fragments
from collolint_extractor.segmentation.gain import GainCurve
from collolint_extractor.segmentation.lattice import NO_WORD, Lattice
from collolint_extractor.segmentation.units import lacks_spaces, read_units

Width = int | Literal["word"]
WIDEST = 6
LEAST_LETTERS, MOST_CHARACTERS = 1_000, 10_000_000
LEAST_COHESION, LEAST_ENTROPY = -1.0, 0.9


@dataclass(frozen=True)
class Word:
    text: str  # In lower case.
    count: int  # In the text that was learned from.
    cohesion: float  # Infinite for a single character.
    entropy: float
    score: float  # A text is split where the sum of these is highest.
    is_ending: bool  # Joins the word before it.


class Segmenter:
    """Small enough to send to other processes: it keeps the lexicon, and none of the text."""

    def __init__(
        self, words: Sequence[Word], splits_alphabets: bool, gain: GainCurve | None = None
    ) -> None:
        self.words, self.gain, self._splits_alphabets = words, gain, splits_alphabets
        self._scores = np.array([0, *(word.score for word in words)])
        self._is_ending = np.array([False, *(word.is_ending for word in words)])
        lengths = np.array([len(word.text) for word in words])
        symbols = code_points("".join(word.text for word in words)).astype(np.int32)
        symbols = np.insert(symbols, np.append(0, np.cumsum(lengths)), GAP)
        starts = np.cumsum(lengths + 1) - lengths
        self._trie = Fragments.count(symbols, lengths.max(), least=1)
        self._numbers = []
        for length, level in self._trie.levels.items():
            self._numbers.append(np.full(len(level.counts), NO_WORD, np.int32))
            these = np.flatnonzero(lengths == length)
            self._numbers[-1][level.ids[starts[these]]] = these + 1

    @classmethod
    def learn(
        cls,
        lines: Iterable[str],
        *,
        width: Width = 1,
        threshold: float = LEAST_ENTROPY,
        known: Collection[str] | None = None,
    ) -> Self:
        """Learn from the first MOST_CHARACTERS of the lines.

        A word needs a boundary entropy of `threshold` bits over `width` characters, or over one
        word. Given `known` words, the threshold is the one that best tells them from the rest.
        """
        if width != "word" and not 1 <= width <= WIDEST:
            raise ValueError(f"the width must be 1 to {WIDEST}, or 'word'")
        sample = _sample(lines)
        splits_alphabets = lacks_spaces(sample)
        symbols = read_units(sample, splits_alphabets).symbols
        _require_enough(symbols)
        priors = priors_for(symbols)
        fragments = Fragments.count(symbols, max(priors.longest, WIDEST))

        def cohesive(context: tuple[Ints, Ints] | None) -> Candidates:
            words = Candidates.of(fragments, priors.longest, context)
            return words.keep(words.cohesion > LEAST_COHESION)

        if width == "word":
            words = cohesive(None)
            first = estimate(symbols, fragments, words.keep(words.entropy >= LEAST_ENTROPY), priors)
            words = cohesive(_neighbouring_words(fragments, first))
        else:
            words = cohesive(fragments.neighbours(width) if width > 1 else None)
        gain, is_known = None, np.zeros(len(words), bool)
        if known is not None:
            is_known, is_long = words.are_among(known, symbols), words.length > 1
            if not is_known[is_long].any():
                raise CollolintError("no known word of two or more letters is repeated in the text")
            gain = GainCurve.of(words.entropy[is_long], is_known[is_long])
            threshold = gain.best
        words = words.keep(is_known | (words.entropy >= threshold))
        model = estimate(symbols, fragments, words, priors)
        return cls(_lexicon(model, symbols), splits_alphabets, gain)

    def segment(self, lines: Sequence[str]) -> list[list[str]]:
        """Return each line's words as written, with numbers and punctuation but no white space."""
        units = read_units(lines, self._splits_alphabets)
        lattice = Lattice.of(self._trie.locate(units.symbols), self._numbers, len(self._scores))
        cuts = lattice.best_cuts(self._scores)
        cuts[cuts] = ~self._is_ending[lattice.words_at(cuts)]
        return units.words(cuts)


def _sample(lines: Iterable[str]) -> list[str]:
    sample, room = [], MOST_CHARACTERS
    for line in lines:
        sample.append(line[:room])
        room -= len(line) + 1
        if room <= 0:
            break
    return sample


def _require_enough(symbols: Ints) -> None:
    letters = np.count_nonzero(symbols != GAP)
    if not letters:
        raise CollolintError("there is no text without spaces to learn words from")
    if letters < LEAST_LETTERS:
        raise CollolintError(
            f"too little text to learn words from: {letters} characters without spaces,"
            f" where {LEAST_LETTERS:,} are the least; add a corpus"
        )


def _neighbouring_words(fragments: Fragments, model: WordModel) -> tuple[Ints, Ints]:
    """Number the word, or the part of one, that ends at and that starts at each position."""
    starts = np.flatnonzero(model.cuts)
    lengths = np.diff(starts, append=len(model.cuts))
    behind = np.arange(len(model.cuts)) - np.repeat(starts, lengths)
    ahead = np.repeat(lengths, lengths) - behind
    behind[starts] = np.roll(lengths, 1)
    before, after = np.full((2, len(behind)), GAP)
    for length, level in fragments.levels.items():
        for context, reach, ids in zip(
            (before, after), (behind, ahead), fragments.neighbours(length), strict=True
        ):
            at = np.flatnonzero((reach == length) & (ids != GAP))
            context[at] = ids[at] * len(fragments.levels) + level.length
    return before, after


def _lexicon(model: WordModel, symbols: Ints) -> list[Word]:
    """Return the words that the best split uses, and all single symbols, the commonest first."""
    words = model.words
    used = np.flatnonzero((model.counts > 0) | (words.length == 1))
    used = used[np.argsort(-model.counts[used], kind="stable")]
    spans = zip(words.example[used].tolist(), words.length[used].tolist(), strict=True)
    texts = ("".join(map(chr, symbols[start : start + n].tolist())) for start, n in spans)
    columns = model.counts, words.cohesion, words.entropy, model.scores, model.is_ending
    return list(map(Word, texts, *(column[used].tolist() for column in columns)))
