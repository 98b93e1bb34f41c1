"""The embedded tier: the judge's suspects, weighed by the ranker."""

from collections.abc import Sequence

from collolint.analysis.analyser import Analysis
from collolint.arrays import Floats
from collolint.judge.judge import Case, Judge
from collolint.judge.ranker import Ranker
from collolint.judge.thresholds import Thresholds
from collolint.model import bundle
from collolint.model.pairs import PairModel


class EmbeddedTier:
    thresholds = Thresholds(content=2.5, preposition=1.7)

    def __init__(self, models: Sequence[PairModel]) -> None:
        self._judge = Judge.load(models)
        self._ranker = Ranker.load(bundle.bundle_folder() / bundle.RANKER)
        self.checksums: tuple[object, ...] = (*self._judge.checksums, self._ranker.checksum)

    def weigh(self, analysis: Analysis) -> tuple[Case, Floats]:
        """Return the candidates, and each one's log-odds against the written word."""
        case = self._judge.prepare(analysis)
        return case, self._ranker.score(case.features)
