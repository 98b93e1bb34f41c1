"""Contrast named collections, and say which of them a new text reads like."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collolint.arrays import Floats
from collolint.errors import CollolintError
from collolint.formats.mask import BREAK
from collolint_extractor.contrast.matching import closest_wording, match_spelled
from collolint_extractor.contrast.weighting import LONGEST, SHORTEST, Phrase, select_phrases
from collolint_extractor.learning.tagged import TaggedText

THRESHOLD = 1.0
LEAST_WORDS, LEAST_WORDS_TO_CLASSIFY = 100, 10
PHRASES_OF_EACH = 1000


@dataclass(frozen=True)
class Clue:
    phrase: Phrase
    wording: str  # The closest that the text comes to the phrase.


@dataclass(frozen=True)
class Verdict:
    collection: str
    runner_up: str
    clues: list[Clue]  # What speaks for the one against the other, the weightiest first.


class Contrast:
    def __init__(
        self,
        collections: Mapping[str, Iterable[str]],
        lengths: Sequence[int] = range(SHORTEST, LONGEST + 1),
        threshold: float = THRESHOLD,
    ) -> None:
        """Each collection is masked text, as `Corpus.texts` gives it."""
        if len(collections) < 2:
            raise CollolintError("a contrast needs at least two different collections")
        self.names = list(collections)
        paragraphs = list(map(_paragraphs, collections.values()))
        self._owners = np.repeat(np.arange(len(paragraphs)), list(map(len, paragraphs)))
        self._text = text = TaggedText.of([one for some in paragraphs for one in some])
        sizes = np.bincount(self._owners, text.document_sizes(), len(self.names))
        self.sizes: list[int] = sizes.astype(int).tolist()
        for name, size in zip(self.names, self.sizes, strict=True):
            if size < LEAST_WORDS:
                raise CollolintError(
                    f"{name}: too little text to contrast: {size} of at least {LEAST_WORDS} words"
                )
        most = PHRASES_OF_EACH * len(self.names)
        self.phrases = select_phrases(
            text, self._owners, lengths, most, threshold, only_habits=True
        )

    def phrases_of(self, name: str) -> list[Phrase]:
        """Return the phrases that set a collection apart: the weightiest first, variants last."""
        return [phrase for phrase in self.phrases if self.names[phrase.collection] == name]

    def classify(self, masked: str, most_clues: int = 10) -> Verdict:
        """Choose the collection whose mix of matches is likeliest to have given the text's."""
        text = TaggedText.of([masked])
        if text.word_count < LEAST_WORDS_TO_CLASSIFY:
            raise CollolintError(
                "too little text to classify:"
                f" {text.word_count} of at least {LEAST_WORDS_TO_CLASSIFY} words"
            )
        [matches] = match_spelled(text, [p.lemmas for p in self.phrases], np.zeros(1, int))
        if not matches.any():
            raise CollolintError("the text matches none of the phrases that set a collection apart")
        evidence = self._log_shares * matches
        best, second = np.argsort(-evidence.sum(axis=1), kind="stable")[:2]
        lead, clues = evidence[best] - evidence[second], dict[str, Clue]()
        own = [
            at for at in np.argsort(-lead) if lead[at] > 0 and self.phrases[at].collection == best
        ]
        for at in own[: 10 * most_clues]:
            wording = closest_wording(text, self.phrases[at].lemmas)
            clues.setdefault(wording, Clue(self.phrases[at], wording))
            if len(clues) == most_clues:
                break
        return Verdict(self.names[best], self.names[second], list(clues.values()))

    @cached_property
    def _log_shares(self) -> Floats:
        matches = match_spelled(self._text, [p.lemmas for p in self.phrases], self._owners)
        # The smoothing is the same for all, or every rare phrase would speak for the smallest.
        rates = matches / np.array(self.sizes)[:, None] + 1 / min(self.sizes)
        return np.log(rates / rates.sum(axis=1, keepdims=True))


def _paragraphs(texts: Iterable[str]) -> list[str]:
    """Return each paragraph once, so that a licence or a footer does not lead the list."""
    return list(dict.fromkeys(one for text in texts for one in text.split(BREAK) if one.strip()))
