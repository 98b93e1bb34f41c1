"""How sure the judge must be before it flags a word."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.arrays import Bools, Floats, take
from collolint.judge.judge import Case
from collolint.judge.views import FIRST, SECOND
from collolint.settings import Sensitivity

_SHIFTS = {"low": 1.1, "normal": 0.0, "high": -1.4}
# Writers choose a pair's base word for its meaning, so it is seldom the wrong one of the two.
BASE_WORD_SHIFT = 1.5
# The more the counts alone promise beyond this, the less is asked of the other evidence.
STRONG_PROMISE, MOST_RELIEF, MOST_RELIEF_FOR_PREPOSITIONS = 3.2, 1.0, 1.6
# A fix is applied unread only if it passes all of these. A pair that is merely missing from a small
# body of evidence may be meant literally, hence the least count for its rival.
FIXABLE_CHANCE, FIXABLE_PROMISE, FIXABLE_COUNT = 0.98, 4.5, 100
_BASE_ROLES = np.full(len(Relation), SECOND)
_BASE_ROLES[Relation.WORD_PREPOSITION] = FIRST
_BASE_ROLES[Relation.NOUN_NOUN] = -1  # Neither noun leads.


@dataclass(frozen=True)
class Thresholds:
    """Log-odds. docs/accuracy.md says how they were chosen."""

    content: float
    preposition: float

    def at(self, sensitivity: Sensitivity) -> Self:
        shift = _SHIFTS[sensitivity]
        return replace(self, content=self.content + shift, preposition=self.preposition + shift)

    def least_confidence(self, case: Case) -> Floats:
        """Return what each candidate's site needs, should it be the best one there."""
        is_preposition = case.analysis.parse.tag[case.suspects.site] == Tag.PREPOSITION
        log_odds = np.where(is_preposition, self.preposition, self.content)
        log_odds += BASE_WORD_SHIFT * _is_base_word(case)
        most_relief = np.where(is_preposition, MOST_RELIEF_FOR_PREPOSITIONS, MOST_RELIEF)
        # "Of" outnumbers everything after a noun, also where a verb asks for "convert the type to".
        before = case.analysis.tokens.neighbours(case.suspects.site, np.array([-1]))[:, 0]
        follows_noun = take(CLASS_OF_TAG[case.analysis.parse.tag], before) == WordClass.NOUN
        most_relief[is_preposition & follows_noun] = 0
        log_odds -= (case.suspects.promise - STRONG_PROMISE).clip(0, most_relief)
        return 1 / (1 + np.exp(-log_odds))


def is_fixable(case: Case, row: int, chance: float, rival_count: int) -> bool:
    return bool(
        chance >= FIXABLE_CHANCE
        and case.suspects.promise[row] >= FIXABLE_PROMISE
        and rival_count >= FIXABLE_COUNT
        and not _is_base_word(case, row)
    )


def _is_base_word(case: Case, rows: int | slice = slice(None)) -> Bools:
    view = case.suspects.view[rows]
    return case.views.role[view] == _BASE_ROLES[case.views.relation[view]]
