"""Train the ranker of each tier."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np

from collolint.analysis.analyser import Analyser
from collolint.arrays import Array
from collolint.judge.ranker import Ranker
from collolint.judge.verifier import Verifier, shortlist
from collolint_extractor.training.examples import Examples, Lesson, Origin
from collolint_extractor.training.ranker import train_ranker

log = logging.getLogger(__name__)

# The weights set how common errors are in training, and so what a confidence means.
WEIGHTS = {
    Origin.CORPUS: 1.0,
    Origin.CORRUPTED: 0.4,
    Origin.OTHER_FAULT: 1.0,
    Origin.LABELLED_ERROR: 2.0,
    Origin.ESSAY_ERROR: 4.0,
    Origin.LABELLED_CORRECT: 8.0,
    Origin.CORRECTED: 3.0,
}
WEAK_SHARE = 0.12
EMBEDDED_STEPS, CONTEXT_STEPS = 5000, 2500
CONTEXT_PASSAGES = 5  # The masked model is slow, so it reads one passage in this many.


def embedded_examples(lessons: Iterable[Lesson], analyser: Analyser) -> list[Examples]:
    examples = []
    for lesson in lessons:
        case, is_meant = lesson.case(analyser, WEAK_SHARE)
        examples.append(Examples.of(lesson.origin, case.suspects.site, case.features, is_meant))
    return examples


def train_embedded(examples: Sequence[Examples]) -> dict[str, Array]:
    return train_ranker(Examples.join(examples), WEIGHTS, EMBEDDED_STEPS, decay=0.2)


def is_for_context(lesson: Lesson) -> bool:
    """Choose the lessons that the context tier learns from."""
    return lesson.number % (2 if lesson.origin.is_labelled else CONTEXT_PASSAGES) == 0


def context_examples(
    lessons: Iterable[Lesson], analyser: Analyser, draft: Ranker, verifier: Verifier
) -> Examples:
    """`draft` has not seen these lessons, so it errs as the embedded ranker will on new text."""
    examples = []
    for lesson in lessons:
        case, is_meant = lesson.case(analyser)
        if not len(is_meant):
            continue
        log_odds = draft.score(case.features)
        rows, site = shortlist(case, log_odds), case.suspects.site
        lost_fix = np.setdiff1d(site[is_meant], site[rows][is_meant[rows]])
        if len(rows := rows[~np.isin(site[rows], lost_fix)]):
            features = verifier.describe(case[rows], log_odds[rows])
            examples.append(Examples.of(lesson.origin, site[rows], features, is_meant[rows]))
    return Examples.join(examples)


def train_context(examples: Examples) -> dict[str, Array]:
    weights = {o: w * (2 if o.is_labelled else CONTEXT_PASSAGES) for o, w in WEIGHTS.items()}
    return train_ranker(examples, weights, CONTEXT_STEPS, decay=0.3)
