"""Match phrases by meaning, so that a phrase also finds its paraphrases.

In a window as long as the phrase, each of the phrase's words scores its highest similarity to any
word there. A match is the mean over the phrase's words, summed over all windows. Since that is
linear in the words, each word is matched once, however many phrases hold it.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from collolint.analysis.tags import Tag
from collolint.analysis.tokens import CLITICS
from collolint.arrays import Bools, Floats, Ints, find, spread_ranges
from collolint.model.bundle import english_vectors
from collolint.model.words import UNKNOWN
from collolint_extractor.learning.tagged import TaggedText
from collolint_extractor.segmentation.fragments import GAP
from collolint_extractor.shards import distinct

LEAST_SIMILARITY = 0.5
_WORDS_AT_ONCE = 512


@cache
def _vectors() -> tuple[Floats, Bools]:
    vectors = english_vectors()
    has_vector: Bools = np.count_nonzero(vectors, axis=1) > 0
    has_vector[UNKNOWN] = False
    return vectors, has_vector


def content_lemmas(text: TaggedText) -> Ints:
    """Return the lemma at each position, with GAP for a function word."""
    is_content = (text.tag >= Tag.NOUN) & (text.tag <= Tag.ADVERB_COMPARATIVE)
    return np.where(is_content, text.lemma, GAP)


def _similar_pairs(these: Ints, those: Ints) -> tuple[Ints, Ints, Floats]:
    """Return the indices and cosines of the similar words. `those` are sorted and distinct.

    A word with no vector is like itself alone, and a GAP is like nothing.
    """
    vectors, has_vector = _vectors()
    rows, columns = (
        np.flatnonzero(has_vector.take(words, mode="clip") & (words < len(vectors)))
        for words in (these, those)
    )
    cosines = vectors[these[rows]] @ vectors[those[columns]].T
    row, column = np.divmod(np.flatnonzero(cosines >= LEAST_SIMILARITY), max(len(columns), 1))
    itself = np.where(these == GAP, -1, find(those, these))
    itself[rows] = -1
    alone = np.flatnonzero(itself >= 0)
    return (
        np.append(rows[row], alone),
        np.append(columns[column], itself[alone]),
        np.append(cosines[row, column], np.ones(len(alone))),
    )


def match(text: TaggedText, phrases: Ints, groups: Ints) -> Floats:
    """Return [group, phrase]: the matches in each group of documents.

    `phrases` has a row of content lemmas for each phrase, and `groups` a number for each document.
    """
    words, columns = np.unique(phrases, return_inverse=True)
    by_word = _match_words(text, words, phrases.shape[1], groups)
    return np.mean([by_word[:, column] for column in columns.T], axis=0)


def match_spelled(text: TaggedText, phrases: Sequence[Sequence[str]], groups: Ints) -> Floats:
    """Match phrases of any lengths, given as lemmas with "" for a function word."""
    matches = np.zeros((groups.max(initial=-1) + 1, len(phrases)))
    lengths = np.array(list(map(len, phrases)))
    for length in distinct(lengths).tolist():
        these = np.flatnonzero(lengths == length)
        words = text.numbers([word for at in these.tolist() for word in phrases[at]])
        matches[:, these] = match(text, words.reshape(-1, length), groups)
    return matches


def closest_wording(text: TaggedText, lemmas: Sequence[str]) -> str:
    """Return the words of the window that matches a phrase best."""
    at = np.flatnonzero(text.form != GAP)
    types, which = np.unique(content_lemmas(text)[at], return_inverse=True)
    rows, columns, cosines = _similar_pairs(text.numbers(lemmas), types)
    near = np.zeros((len(lemmas), len(types)))
    near[rows, columns] = cosines
    windows = sliding_window_view(near[:, which], min(len(lemmas), len(at)), axis=1)
    # Among equals, prefer the window that has the words in the phrase's own places.
    start = (windows.max(axis=2).sum(axis=0) + windows.trace(axis1=0, axis2=2) / 100).argmax()
    first = start - (start > 0 and text.word(text.form[at[start]]) in CLITICS)
    return text.phrase(text.form[at[first : start + len(lemmas)]])


def _match_words(text: TaggedText, words: Ints, width: int, groups: Ints) -> Floats:
    """Each similar place counts for the windows that hold it and no better place."""
    at = np.flatnonzero(text.form != GAP)
    document, lemma = text.documents_at(at), content_lemmas(text)[at]
    bounds = document.searchsorted(np.arange(text.document_count + 1))
    totals = np.zeros((groups.max(initial=-1) + 1, len(words)))
    for word, place, similarity in _similar_places(words, lemma):
        first, end = bounds[document[place]], bounds[document[place] + 1]
        # A document that is shorter than the phrase is one window.
        before, after = first - 1, np.maximum(end, first + width)
        for step in range(1, width):
            is_same = word[step:] == word[:-step]
            earlier_wins = similarity[:-step] >= similarity[step:]
            is_rival = is_same & (first[step:] == first[:-step])
            np.maximum(
                before[step:], place[:-step], out=before[step:], where=is_rival & earlier_wins
            )
            np.minimum(
                after[:-step], place[step:], out=after[:-step], where=is_rival & ~earlier_wins
            )
        wins = np.minimum(place, after - width) - np.maximum(place - width, before)
        np.add.at(totals, (groups[document[place]], word), similarity * wins.clip(0))
    return totals


def _similar_places(words: Ints, lemma: Ints) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Yield each word's index with every place of a similar word, sorted by word and then place."""
    places = np.argsort(lemma, kind="stable")
    types, starts, counts = np.unique(lemma[places], return_index=True, return_counts=True)
    for first in range(0, len(words), _WORDS_AT_ONCE):
        word, similar, cosines = _similar_pairs(words[first : first + _WORDS_AT_ONCE], types)
        owner, index = spread_ranges(starts[similar], counts[similar])
        order = np.argsort(word[owner] << 32 | places[index])
        owner = owner[order]
        yield first + word[owner], places[index[order]], cosines[owner]
