"""Pairs that the user has vouched for: in the settings, a learned file or a model of their own."""

from collections.abc import Sequence

import numpy as np

from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tokens import tokenize
from collolint.learned import Learned
from collolint.model.collocations import Pair, usage
from collolint.model.pairs import PairModel
from collolint.settings import Settings

HABIT = 3  # Uses in the user's own corpus that make a pair theirs, whatever the bundled one says.


class Acceptance:
    def __init__(
        self, settings: Settings, lexicon: Lexicon, own_models: Sequence[PairModel]
    ) -> None:
        self._own_models = own_models
        self._learned = Learned.load(settings.learned) if settings.learned else None
        self._phrases = [_words_and_lemmas(phrase, lexicon) for phrase in settings.accept]

    def __call__(self, pair: Pair, words: Sequence[str], confidence: float) -> bool:
        lemmas = set(str(pair).split())
        return (
            any(lemmas <= phrase for phrase in self._phrases)
            or (self._learned is not None and self._learned.accepts(pair, words, confidence))
            or usage(self._own_models, pair).count >= HABIT
        )


def _words_and_lemmas(phrase: str, lexicon: Lexicon) -> set[str]:
    tokens = tokenize(phrase)
    lemmas = lexicon.lemmas[:, lexicon.words.ids_of_keys(tokens.key)]
    return {*tokens.spellings(np.arange(len(tokens))), *map(lexicon.words.__getitem__, lemmas.flat)}
