"""Weigh phrases on three scales, from coarse to fine: tag pattern, meaning and tf-idf."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from collolint.analysis.tokens import CLITICS
from collolint.arrays import Bools, Floats, Ints, spread_ranges
from collolint_extractor.contrast.matching import content_lemmas, match
from collolint_extractor.learning.tagged import TaggedText
from collolint_extractor.segmentation.fragments import GAP, Fragments
from collolint_extractor.shards import distinct

SHORTEST, LONGEST = 2, 5
_LEAST_ENTROPY = 0.7


@dataclass(frozen=True)
class Phrase:
    text: str
    lemmas: tuple[str, ...]  # With "" for a function word.
    collection: int  # The one that it sets apart.
    counts: tuple[int, ...]  # In each collection.
    # The three scales, each from 0 to 1.
    tags: float
    meaning: float
    tf_idf: float

    @property
    def weight(self) -> float:
        return self.tags + self.meaning + self.tf_idf


def select_phrases(
    text: TaggedText,
    collections: Ints,
    lengths: Iterable[int],
    most: int,
    threshold: float = 0,
    only_habits: bool = False,
) -> list[Phrase]:
    """Return the weightiest phrases, from each collection in turn.

    `collections` numbers each document's collection. With `only_habits`, a phrase must recur, and
    not be a mere piece of a longer one, such as "the other hand".
    """
    lengths = list(lengths)
    scales = _Scales(text, collections, max(lengths), only_habits)
    parts = [scales.weigh(length) for length in lengths]
    start, length, counts, owner, raw = map(np.concatenate, zip(*parts, strict=True))
    scaled = np.zeros_like(raw)
    for collection in distinct(owner):
        scaled[owner == collection] = _on_one_scale(raw[owner == collection])
    weight = scaled.sum(axis=1)
    ranked = np.lexsort((-weight, owner))
    ranked = ranked[weight[ranked] >= threshold]
    is_fresh = _brings_a_word(scales.lemmas, start[ranked], length[ranked], owner[ranked])
    ranked = ranked[np.lexsort((~is_fresh, owner[ranked]))]
    rank = np.arange(len(ranked)) - owner[ranked].searchsorted(owner[ranked])
    phrases = []
    for at in ranked[np.argsort(rank, kind="stable")[:most]].tolist():
        span = slice(start[at], start[at] + length[at])
        lemmas = tuple("" if word == GAP else text.word(word) for word in scales.lemmas[span])
        numbers = int(owner[at]), tuple(counts[at].tolist())
        phrases.append(Phrase(text.phrase(text.form[span]), lemmas, *numbers, *scaled[at].tolist()))
    return phrases


def _brings_a_word(lemmas: Ints, starts: Ints, lengths: Ints, owners: Ints) -> Bools:
    """Mark phrases with a content word that no earlier one of their collection has.

    The others match nothing new, and would fill the list with variants of its best phrase.
    """
    phrase, at = spread_ranges(starts, lengths)
    phrase, words = phrase[lemmas[at] != GAP], lemmas[at][lemmas[at] != GAP]
    firsts = np.unique(owners[phrase] << 32 | words, return_index=True)[1]
    return np.bincount(phrase[firsts], minlength=len(starts)) > 0


class _Scales:
    def __init__(
        self, text: TaggedText, collections: Ints, longest: int, only_habits: bool
    ) -> None:
        self._text, self._collections, self.lemmas = text, collections, content_lemmas(text)
        self._only_habits = only_habits
        self._words = Fragments.count(text.form, longest, least=2 if only_habits else 1)
        self._tags = Fragments.count(text.tag, longest)
        self._document = text.documents_at(np.arange(len(text.form)))
        self._collection = collections[self._document]
        words = np.bincount(self._collection, text.form != GAP, collections.max() + 1)
        self._sizes = words.clip(1)

    def weigh(self, length: int) -> tuple[Ints, Ints, Ints, Ints, Floats]:
        """Return the phrases' starts, lengths, counts, collections and three raw weights."""
        level = self._words.levels[length]
        counts = self._counts(level.ids, len(level.counts))
        # A small collection's rates are noisy, so each must stand out by about its own error.
        low_rates, rates = (counts - 0.9 * np.sqrt(counts)) / self._sizes, counts / self._sizes
        owner, rows = low_rates.argmax(axis=1), np.arange(len(counts))
        rates[rows, owner] = 0
        lead = low_rates[rows, owner] - rates.max(axis=1, initial=0)
        lemmas = self.lemmas[level.examples[:, None] + np.arange(length)]
        is_kept = (lead > 0) & (lemmas != GAP).any(axis=1)
        is_kept &= ~np.isin(self._text.form[level.examples], self._text.numbers(CLITICS))
        if self._only_habits:
            entropies = self._words.boundary_entropy(length, *self._words.neighbours(1))
            is_kept &= entropies.min(axis=0) >= _LEAST_ENTROPY
        starts, owner = level.examples[is_kept], owner[is_kept]

        patterns = self._tags.levels[length]
        by_pattern = self._counts(patterns.ids, len(patterns.counts) + 1)[patterns.ids[starts]]
        by_meaning = match(self._text, lemmas[is_kept], self._collections).T / length
        at = np.flatnonzero(level.ids != GAP)
        in_documents = distinct(level.ids[at].astype(np.int64) << 32 | self._document[at]) >> 32
        idf = np.log1p(self._text.document_count / np.bincount(in_documents))
        raw = (
            self._spread(by_pattern, owner),
            self._spread(by_meaning, owner),
            (lead * idf)[is_kept],
        )
        return starts, np.full(len(starts), length), counts[is_kept], owner, np.transpose(raw)

    def _counts(self, ids: Ints, size: int) -> Ints:
        """Return [fragment, collection]."""
        at, width = np.flatnonzero(ids != GAP), len(self._sizes)
        cells = ids[at].astype(np.int64) * width + self._collection[at]
        return np.bincount(cells, minlength=size * width).reshape(size, width)

    def _spread(self, counts: Floats, owner: Ints) -> Floats:
        """Return the standard deviation across collections, where it speaks for the owner.

        It is that of the rates' roots, whose chance variation is the same for rare and common ones.
        """
        roots = np.sqrt(counts / self._sizes)
        return roots.std(axis=1) * (roots[np.arange(len(roots)), owner] > roots.mean(axis=1))


def _on_one_scale(raw: Floats) -> Floats:
    """Divide by the highest, after taking roots so that one outlier does not flatten the rest."""
    roots = np.sqrt(raw)
    return roots / roots.max(axis=0).clip(1e-12)
