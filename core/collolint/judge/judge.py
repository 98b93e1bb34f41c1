"""From an analysis to its suspects, each described for a ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from collolint.analysis.analyser import Analysis
from collolint.analysis.tags import CLASS_OF_TAG
from collolint.arrays import Bools, Floats, Ints
from collolint.judge.confusions import Confusions, Thesaurus
from collolint.judge.evidence import Evidence
from collolint.judge.features import Describer
from collolint.judge.suspects import Screen, Suspects
from collolint.judge.views import Views, find_views
from collolint.model import bundle
from collolint.model.arrayfile import open_arrays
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
    def load(cls, models: Sequence[PairModel]) -> Self:
        folder, lexicon = bundle.bundle_folder(), bundle.english_analyser().lexicon
        ngrams, predictor = bundle.english_ngrams(), bundle.english_predictor()
        with open_arrays(folder / bundle.WORDS, "words") as file:
            confusions = Confusions(**file.section("confusions"))
            thesaurus = Thesaurus(**file.section("thesaurus"))
        evidence = Evidence(models, ngrams, lexicon)
        return cls(
            Screen(lexicon, confusions, evidence, predictor),
            Describer(lexicon, confusions, evidence, predictor, thesaurus),
            (ngrams.checksum, predictor.checksum, file.checksum),
        )

    def prepare(self, analysis: Analysis, thorough: bool = False) -> Case:
        _, rivals = self.screen.confusions.runs(CLASS_OF_TAG[analysis.parse.tag], analysis.lemma)
        views = find_views(analysis, self.screen.lexicon, (rivals > 0) | thorough)
        suspects = self.screen.suspects(analysis, views, thorough)
        return Case(analysis, views, suspects, self.describer.describe(analysis, views, suspects))
