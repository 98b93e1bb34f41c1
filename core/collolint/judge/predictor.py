"""A small network that guesses a hidden word from its neighbours and its syntactic partners.

It generalises where counts are thin: words that fill the same gaps get similar vectors.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.arrays import Floats, Ints, find, log_softmax
from collolint.model.arrayfile import open_arrays

WINDOW = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
SLOTS = len(WINDOW) + 4
NO_TAG = len(Tag)
UNGUESSABLE = -12.0  # The log-probability of a word outside the vocabulary.
BATCH_SITES = 256


def surroundings(analysis: Analysis, lexicon: Lexicon, sites: Ints) -> tuple[Ints, Ints]:
    """Return the lemmas and the tags that fill each site's slots."""
    tag, sentence = analysis.parse.tag, analysis.tokens.sentence
    # A particle, like the choice of "a" or "an", would give the hidden word away.
    is_shown = np.ones(len(tag), bool)
    is_shown[analysis.particle[analysis.particle >= 0]] = False
    shown = np.concatenate([np.flatnonzero(is_shown), np.full(WINDOW[-1], -1)])
    window = shown[(np.cumsum(is_shown) - 1)[sites, None] + WINDOW]
    slots = np.column_stack([window, *_partners(analysis, sites)])
    is_filled = (
        (slots >= 0) & (slots != sites[:, None]) & (sentence[slots] == sentence[sites, None])
    )
    lemmas = analysis.lemma[slots] * is_filled
    a, an = lexicon.articles
    return np.where(lemmas == an, a, lemmas), np.where(is_filled, tag[slots], NO_TAG)


def _partners(analysis: Analysis, sites: Ints) -> list[Ints]:
    kind = CLASS_OF_TAG[analysis.parse.tag]
    # The extra last entry lets -1 point at -1.
    target, governor = (np.append(pointer, -1) for pointer in analysis.parse.target)
    pointed_by, preposition = np.full((2, len(target)), -1)
    sources = np.flatnonzero((target[:-1] >= 0) & (kind > 0))[::-1]
    pointed_by[target[sources]] = sources
    sources = np.flatnonzero(governor >= 0)[::-1]
    preposition[governor[sources]] = sources
    last_verb = np.maximum.accumulate(np.where(kind == WordClass.VERB, np.arange(len(kind)), -1))

    is_preposition = kind[sites] == WordClass.PREPOSITION
    head, own = np.where(is_preposition, governor[sites], pointed_by[sites]), preposition[sites]
    further = np.where(own >= 0, target[own], governor[head])
    return [
        target[sites],
        head,
        np.where(is_preposition, last_verb[sites], own),
        np.where(is_preposition, target[head], further),
    ]


class Predictor:
    def __init__(self, path: Path) -> None:
        with open_arrays(path, "predictor") as file:
            self._arrays, self.checksum = file.arrays, file.checksum
        self._matrix, self._guessable = cache(self._unpack), cache(self._vocabulary_vectors)

    def _unpack(self, name: str) -> Floats:
        stored = self._arrays[name].astype(np.float32)
        scale = self._arrays.get(f"{name}_scale")
        return stored if scale is None else np.multiply(stored, scale, out=stored)

    def _vocabulary_vectors(self, kind: int) -> Floats:
        return self.vectors(self.vocabulary(kind))

    def vectors(self, lemmas: Ints) -> Floats:
        """Return each lemma's vector. Rare lemmas share that of the unknown word."""
        rows = self._arrays["rows"][lemmas]
        return self._arrays["vectors"][rows] * self._arrays["vectors_scale"][rows]

    def unit_vectors(self, lemmas: Ints) -> Floats:
        """Return vectors whose products are cosines. A rare lemma's is zero."""
        vectors = self.vectors(lemmas) * self.has_vector(lemmas)[..., None]
        return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)

    def has_vector(self, lemmas: Ints) -> Ints:
        return self._arrays["rows"][lemmas] > 0

    def vocabulary(self, kind: int) -> Ints:
        """Return the lemmas of a word class that can be guessed, in ascending order."""
        return self._arrays[f"vocabulary{kind}"]

    def usual(self, kind: int) -> Floats:
        """Return the vocabulary's log-probabilities, roughly, when nothing is known of the gap."""
        return self._matrix(f"biases{kind}")

    def guesses(
        self, analysis: Analysis, lexicon: Lexicon, sites: Ints
    ) -> Iterator[tuple[int, Ints, Floats]]:
        """Yield a class, some of its sites, and their log-probabilities over its vocabulary."""
        matrix, tag = self._matrix, analysis.parse.tag[sites]
        kinds, (lemmas, tags) = CLASS_OF_TAG[tag], surroundings(analysis, lexicon, sites)
        for kind in range(WordClass.NOUN, len(WordClass)):
            members = np.flatnonzero(kinds == kind)
            for start in range(0, len(members), BATCH_SITES):
                at = members[start : start + BATCH_SITES]
                inputs = (self.vectors(lemmas[at]) + matrix("tags")[tags[at]]).reshape(len(at), -1)
                hidden = inputs @ matrix(f"first{kind}").T + matrix("own_tags")[tag[at]]
                np.maximum(hidden, 0, out=hidden)
                hidden += np.maximum(hidden @ matrix("second").T + matrix("second_bias"), 0)
                wanted = hidden @ matrix(f"last{kind}").T
                yield kind, at, log_softmax(wanted @ self._guessable(kind).T + self.usual(kind))

    def favourites(
        self, analysis: Analysis, lexicon: Lexicon, sites: Ints, most: int
    ) -> tuple[Ints, Floats]:
        """Return the likeliest other lemmas for each site, and their leads on the written one."""
        lemmas, leads = np.zeros((len(sites), most), int), np.zeros((len(sites), most))
        for kind, at, guess in self.guesses(analysis, lexicon, sites):
            row, column = np.arange(len(at)), find(self.vocabulary(kind), analysis.lemma[sites[at]])
            written = np.where(column >= 0, guess[row, column], UNGUESSABLE)
            guess[row, column] = -np.inf
            best = np.argpartition(-guess, most, axis=1)[:, :most]
            lemmas[at] = self.vocabulary(kind)[best]
            leads[at] = guess[row[:, None], best] - written[:, None]
        return lemmas, leads
