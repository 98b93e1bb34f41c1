"""From an analysis to its suspects, each described for a ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG
from collolint.arrays import Bools, Floats, Ints
from collolint.judge.confusions import Confusions, Thesaurus
from collolint.judge.evidence import Evidence
from collolint.judge.features import Describer
from collolint.judge.predictor import Predictor
from collolint.judge.suspects import Screen, Suspects
from collolint.judge.views import Views, find_views
from collolint.model import bundle
from collolint.model.arrayfile import open_arrays
from collolint.model.ngrams import Ngrams
from collolint.model.pairs import PairModel


@dataclass(frozen=True)
class Case:
    """A batch's suspects, with a row of features for each candidate."""

    analysis: Analysis
    views: Views
    suspects: Suspects
    features: Floats

    def __getitem__(self, rows: Ints | Bools) -> Self:
        return replace(self, suspects=self.suspects[rows], features=self.features[rows])


@dataclass(frozen=True)
class Judge:
    screen: Screen
    describer: Describer
    checksums: tuple[int, ...]

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon, models: Sequence[PairModel]) -> Self:
        ngrams, predictor = (
            Ngrams.load(folder / bundle.NGRAMS),
            Predictor(folder / bundle.PREDICTOR),
        )
        with open_arrays(folder / bundle.WORDS, "words") as file:
            confusions = Confusions(**file.section("confusions"))
            thesaurus = Thesaurus(**file.section("thesaurus"))
        evidence = Evidence(models, lexicon)
        return cls(
            Screen(lexicon, confusions, evidence, predictor),
            Describer(lexicon, confusions, evidence, predictor, ngrams, thesaurus),
            (ngrams.checksum, predictor.checksum, file.checksum),
        )

    def prepare(self, analysis: Analysis, thorough: bool = False) -> Case:
        _, rivals = self.screen.confusions.runs(CLASS_OF_TAG[analysis.parse.tag], analysis.lemma)
        views = find_views(analysis, self.screen.lexicon, (rivals > 0) | thorough)
        suspects = self.screen.suspects(analysis, views, thorough)
        return Case(analysis, views, suspects, self.describer.describe(analysis, views, suspects))
