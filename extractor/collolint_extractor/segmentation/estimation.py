"""Estimate a word model from unsegmented text, by expectation maximisation.

Likelihood alone prefers long chunks such as "ofthe". So a word's score is its log probability plus
priors, whose weights depend on whether the symbols are letters or whole syllables.
"""

from dataclasses import dataclass

import numpy as np

from collolint.arrays import Bools, Floats, Ints
from collolint_extractor.segmentation.candidates import Candidates
from collolint_extractor.segmentation.fragments import GAP, Fragments
from collolint_extractor.segmentation.lattice import NO_WORD, Lattice
from collolint_extractor.segmentation.spelling import Spelling

_FIRST_ROUNDS = 2
_LEAST_COUNT = 0.05
_SIZE_OF_FULL_REWARD = 5_000_000
_MOST_BITS_OF_A_LETTER = 6  # English has 4.2, and Chinese 9.7.


@dataclass(frozen=True)
class Priors:
    longest: int
    rounds: int
    first_length_cost: float  # For the first rounds, which thin out the candidates.
    length_cost: float
    autonomy: float = 0
    spelling: float = 0
    wholeness: float = 0  # Favours a fragment that is a word in most places where it occurs.
    reward: float = 0  # For each word, times the log of the text's size; it offsets the last two.
    has_endings: bool = False


LETTERS = Priors(14, 9, 0.15, 0.02, spelling=0.3, wholeness=1.5, reward=0.6, has_endings=True)
SYLLABLES = Priors(5, 4, 1, 2, autonomy=0.2)


@dataclass(frozen=True)
class WordModel:
    words: Candidates
    scores: Floats
    counts: Ints  # In the best split of the text.
    is_ending: Bools
    cuts: Bools


def priors_for(symbols: Ints) -> Priors:
    shares = np.unique(symbols[symbols != GAP], return_counts=True)[1] / np.sum(symbols != GAP)
    return LETTERS if -shares @ np.log2(shares) < _MOST_BITS_OF_A_LETTER else SYLLABLES


def estimate(symbols: Ints, fragments: Fragments, words: Candidates, priors: Priors) -> WordModel:
    lattice, counts = words.lattice(fragments), words.frequency.astype(float)
    for _ in range(_FIRST_ROUNDS):
        scores = _log_shares(words, counts) - priors.first_length_cost * _excess(words)
        counts = lattice.expected_counts(scores)
    is_kept = (counts > _LEAST_COUNT) | (words.length <= 1)
    words, counts = words.keep(is_kept), counts[is_kept]

    lattice = words.lattice(fragments)
    spelling = Spelling(words.letters(symbols), words.length) if priors.spelling else None
    steady = priors.autonomy * words.autonomy - priors.length_cost * _excess(words)
    steady += priors.reward * np.log(min(len(symbols), _SIZE_OF_FULL_REWARD))

    def score(counts: Floats) -> Floats:
        scores = _log_shares(words, counts) + steady
        scores += priors.wholeness * np.log((counts + 0.1) / (words.frequency + 1))
        if spelling:
            scores += priors.spelling * spelling.log_chances(counts)
        return scores

    for _ in range(priors.rounds - 1):
        counts = lattice.expected_counts(score(counts))
    return _settle(words, score(counts), lattice, priors)


def _log_shares(words: Candidates, counts: Floats) -> Floats:
    return np.log((counts + np.where(words.length == 1, 0.01, 1e-9)) / counts.sum())


def _excess(words: Candidates) -> Floats:
    """Grows faster than length, since a cost for each symbol is the same for every split."""
    return (words.length - 1) * (words.length - 2) / 2


def _settle(words: Candidates, scores: Floats, lattice: Lattice, priors: Priors) -> WordModel:
    cuts = lattice.best_cuts(scores)
    text = lattice.words_at(cuts)
    counts = np.bincount(text[text != NO_WORD], minlength=len(words))
    is_ending = _find_endings(text, counts, words.frequency) & priors.has_endings
    return WordModel(words, scores, counts, is_ending, cuts)


def _find_endings(text: Ints, counts: Ints, frequency: Ints) -> Bools:
    """Mark the likes of "ing": common, mostly inside words, and foretold by rare words before."""
    is_pair = (text[:-1] != NO_WORD) & (text[1:] != NO_WORD)
    pairs = (text[:-1].astype(np.int64) * len(counts) + text[1:])[is_pair]
    pairs, repeats = np.unique(pairs, return_counts=True)
    stem, word = np.divmod(pairs, len(counts))
    shares = counts / counts.sum()
    rarity = -np.log(shares[stem])
    # Leaving the occurrence itself out keeps a rare stem from foretelling whatever follows it.
    foretold = np.log(((repeats - 1) / shares[word] + 5) / (counts[stem] + 5))

    def total(values: Floats) -> Floats:
        return np.bincount(word, values * repeats, len(counts))

    follows_rare_words = total(rarity - rarity @ repeats / max(repeats.sum(), 1)) > 0
    return (
        (shares > 2e-4)
        & (2 * counts < frequency)
        & follows_rare_words
        & (total(foretold - 1.5) > 0)
    )
