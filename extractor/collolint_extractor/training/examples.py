"""Turn marked text into the ranker's training examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import Self

import numpy as np

from collolint.analysis.analyser import Analyser
from collolint.arrays import Bools, Floats, Ints
from collolint.judge.judge import Case, Judge
from collolint.judge.suspects import QUICK
from collolint.judge.views import find_views
from collolint_extractor.training.confusions import ConfusionBuilder
from collolint_extractor.training.corruption import Corrupter
from collolint_extractor.training.sentences import ERROR_FOLDERS, MarkedText, corrected, read_lines
from collolint_extractor.training.sources import Source

CORRUPTIONS_PER_TOKEN, FAULTS_PER_TOKEN = 0.015, 0.003
FOLDS = 10


class Origin(IntEnum):
    CORPUS = 0
    CORRUPTED = 1
    OTHER_FAULT = 2
    LABELLED_ERROR = 3
    LABELLED_CORRECT = 4
    CORRECTED = 5
    ESSAY_ERROR = 6

    @property
    def is_labelled(self) -> bool:
        return self >= Origin.LABELLED_ERROR


@dataclass(frozen=True)
class Examples:
    """A row for each candidate. The rows of a site are adjacent."""

    features: Floats
    opens_site: Bools
    is_meant: Bools
    origin: Ints

    @classmethod
    def of(cls, origin: Origin, site: Ints, features: Floats, is_meant: Bools) -> Self:
        opens_site = np.diff(site, prepend=-1) != 0
        return cls(
            features.astype(np.float16, order="C"),
            opens_site,
            is_meant,
            np.full(len(site), origin, np.uint8),
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        columns = zip(*(vars(part).values() for part in parts if len(part.origin)), strict=True)
        return cls(*map(np.concatenate, columns))


@dataclass(frozen=True)
class Lesson:
    """A text of one origin, and the judge that is to read it."""

    number: int  # Of its fold or passage.
    origin: Origin
    marked: MarkedText
    judge: Judge

    def case(self, analyser: Analyser, weak_share: float = 1.0) -> tuple[Case, Bools]:
        """Return the suspects and their labels. Most are weak, and a share of those will do."""
        analysis, judge = analyser.analyse(self.marked.text), self.judge
        views = find_views(analysis, analyser.lexicon, np.ones(len(analysis.tokens), bool))
        suspects = judge.screen.suspects(analysis, views, thorough=True)
        meant, site = self.marked.meant(analysis, analyser.lexicon), suspects.site
        fixes = [token << 20 | lemma for token, lemmas in meant.items() for lemma in lemmas]
        is_meant = np.isin(site << 20 | suspects.meant, fixes)

        chance = np.random.default_rng(len(views)).random(len(analysis.tokens))
        is_useful = np.isin(site, site[suspects.promise > QUICK.promise]) | (
            chance[site] < weak_share
        )
        is_wrong = np.isin(site, list(meant))
        # An error whose fix is no candidate teaches nothing.
        is_useful &= ~is_wrong | np.isin(site, site[is_meant])
        if self.origin is Origin.CORRUPTED:
            # The rest of the sentence is in the corpus already, but for the error's partners.
            is_useful &= is_wrong | np.isin(site, views.partner[np.isin(views.site, list(meant))])
        suspects = suspects[is_useful]
        features = judge.describer.describe(analysis, views, suspects)
        return Case(analysis, views, suspects, features), is_meant[is_useful]


def labelled_lessons(data: Path, judge: Judge, builder: ConfusionBuilder) -> Iterator[Lesson]:
    """Yield the model-labelled sentences, a fold at a time.

    Users' errors are new to the confusions, so each fold is read with those of the other folds.
    """
    errors, essays, correct = (read_lines(data / name) for name in (*ERROR_FOLDERS, "correct"))
    for fold in range(FOLDS):
        confusions = builder.build(
            *(
                [line for n, line in enumerate(lines) if n % FOLDS != fold]
                for lines in (errors, essays)
            )
        )
        screen = replace(judge.screen, confusions=confusions)
        describer = replace(judge.describer, confusions=confusions)
        for origin, sentences in (
            (Origin.LABELLED_ERROR, errors[fold::FOLDS]),
            (Origin.ESSAY_ERROR, essays[fold::FOLDS]),
            (Origin.CORRECTED, corrected(errors[fold::FOLDS] + essays[fold::FOLDS])),
            (Origin.LABELLED_CORRECT, correct[fold::FOLDS]),
        ):
            yield Lesson(fold, origin, MarkedText.of(sentences), Judge(screen, describer, ()))


def corpus_lessons(sources: Sequence[Source], analyser: Analyser, judge: Judge) -> Iterator[Lesson]:
    """Yield each passage as it is, with errors put in, and with faults of other kinds."""
    corrupter = Corrupter(analyser.lexicon, judge.screen.confusions)
    for number, passage in enumerate(text for source in sources for text in source.passages()):
        analysis = analyser.analyse(passage)
        errors = corrupter.errors(analysis, int(len(analysis.tokens) * CORRUPTIONS_PER_TOKEN))
        faults = corrupter.other_faults(analysis, int(len(analysis.tokens) * FAULTS_PER_TOKEN))
        yield Lesson(number, Origin.CORPUS, MarkedText(passage, {}), judge)
        yield Lesson(number, Origin.CORRUPTED, MarkedText.of(errors), judge)
        yield Lesson(number, Origin.OTHER_FAULT, MarkedText.of(faults), judge)
