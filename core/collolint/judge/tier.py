"""The embedded tier: the judge's suspects, weighed by the ranker."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.arrays import Floats
from collolint.judge.judge import Case, Judge
from collolint.judge.ranker import Ranker
from collolint.model import bundle
from collolint.model.pairs import PairModel
from collolint.settings import Sensitivity

_ODDS_FACTORS = {"low": 3, "normal": 1, "high": 1 / 4}


class Thresholds(NamedTuple):
    """The least confidence at which a word is flagged."""

    content: float
    preposition: float

    def at(self, sensitivity: Sensitivity) -> "Thresholds":
        odds = (_ODDS_FACTORS[sensitivity] * chance / (1 - chance) for chance in self)
        return Thresholds(*(value / (1 + value) for value in odds))


class EmbeddedTier:
    thresholds = Thresholds(content=0.8, preposition=0.78)

    def __init__(self, folder: Path, lexicon: Lexicon, models: Sequence[PairModel]) -> None:
        self._judge = Judge.load(folder, lexicon, models)
        self._ranker = Ranker.load(folder / bundle.RANKER)
        self.checksums: tuple[object, ...] = (*self._judge.checksums, self._ranker.checksum)

    def weigh(self, analysis: Analysis) -> tuple[Case, Floats]:
        """Return the candidates, and each one's log-odds against the written word."""
        case = self._judge.prepare(analysis)
        return case, self._ranker.score(case.features)
