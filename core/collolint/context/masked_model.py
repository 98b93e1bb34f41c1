"""Ask a masked language model which words fit a gap."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import TYPE_CHECKING, Self

import xxhash

from collolint.cache import open_cache
from collolint.context.gaps import Gap, Scores
from collolint.context.source import find_source
from collolint.errors import ModelError, missing_extra
from collolint.progress import Progress

if TYPE_CHECKING:
    from collolint.context.scoring import Scorer

__all__ = ["Gap", "MaskedModel", "Progress", "Scores"]

CHUNK = 4096  # Gaps that are scored and cached at a time: an interrupted run keeps its work.


class MaskedModel:
    def __init__(self, scorer: "Scorer", use_cache: bool) -> None:
        self._scorer = scorer
        self._cache = open_cache("context-scores") if use_cache else None
        self.fingerprint: str = scorer.fingerprint

    @classmethod
    def load(
        cls, source: str | None = None, progress: Progress | None = None, *, use_cache: bool = True
    ) -> Self:
        """Load a folder or a name on the hub. The first use downloads and converts the model."""
        try:
            from collolint.context.scoring import Scorer
            from collolint.context.store import converted_model

            stored = converted_model(find_source(source), progress or (lambda task, share: None))
        except ImportError as error:
            raise missing_extra("The context tier", "context") from error
        except OSError as error:
            raise ModelError(f"{source}: cannot read the model: {error.strerror}") from error
        return cls(Scorer(stored), use_cache)

    def score(self, gaps: Sequence[Gap]) -> list[Scores]:
        """Score many gaps at once. No gap's scores depend on the others, or on the cache."""
        chunks = (gaps[start : start + CHUNK] for start in range(0, len(gaps), CHUNK))
        return [scores for chunk in chunks for scores in self._score_chunk(chunk)]

    def _score_chunk(self, gaps: Sequence[Gap]) -> list[Scores]:
        windows = list(map(self._scorer.splitter.window, gaps))
        if self._cache is None:
            return self._scorer.score(windows)
        keys = [xxhash.xxh3_128_hexdigest(f"{self.fingerprint}{w}".encode()) for w in windows]
        known = {key: self._cache.get(key) for key in keys}
        new = {key: window for key, window in zip(keys, windows, strict=True) if not known[key]}
        found = dict(zip(new, map(astuple, self._scorer.score(list(new.values()))), strict=True))
        self._cache.update(found)
        known |= found
        return [
            Scores(tuple(values), tuple(pieces), best, entropy)
            for values, pieces, best, entropy in map(known.__getitem__, keys)
        ]
