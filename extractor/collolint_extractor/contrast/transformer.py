"""The selection and matching of phrases, as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from collolint.arrays import Array, Floats
from collolint.errors import missing_extra
from collolint.formats import mask_source
from collolint.settings import Settings
from collolint_extractor.contrast.matching import match_spelled
from collolint_extractor.contrast.weighting import LONGEST, SHORTEST, select_phrases
from collolint_extractor.learning.tagged import TaggedText

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_consistent_length, check_is_fitted
except ImportError as error:
    raise missing_extra("PhraseVectorizer", "sklearn") from error


class PhraseVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns plain texts into their matches with the phrases that best set the classes apart."""

    def __init__(
        self,
        ngram_range: tuple[int, int] = (SHORTEST, LONGEST),
        max_features: int = 3000,
        threshold: float = 0,
    ) -> None:
        self.ngram_range, self.max_features, self.threshold = ngram_range, max_features, threshold

    def fit(self, texts: Iterable[str], y: Any) -> Self:
        shortest, longest = self.ngram_range
        if not 1 <= shortest <= longest or self.max_features < 1:
            raise ValueError("ngram_range must rise from at least 1, and max_features be positive")
        text = _tagged(texts)
        check_consistent_length(np.arange(text.document_count), y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("a contrast needs at least two classes")
        lengths = range(shortest, longest + 1)
        self.phrases_ = select_phrases(text, classes, lengths, self.max_features, self.threshold)
        if not self.phrases_:
            raise ValueError("no phrase sets a class apart: too little text, or a high threshold")
        return self

    def transform(self, texts: Iterable[str]) -> Floats:
        check_is_fitted(self)
        text, phrases = _tagged(texts), [phrase.lemmas for phrase in self.phrases_]
        return match_spelled(text, phrases, np.arange(text.document_count))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        check_is_fitted(self)
        return np.array([phrase.text for phrase in self.phrases_], object)


def _tagged(texts: Iterable[str]) -> TaggedText:
    if isinstance(texts, str):
        raise ValueError("expected many texts, not one string")
    return TaggedText.of([mask_source(text, "text", Settings()) for text in texts])
