"""Turn the candidates' odds into findings: one for each error, with its fixes and evidence."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Relation
from collolint.analysis.tags import PREPOSITIONS
from collolint.analysis.tokens import Shape
from collolint.arrays import Floats, best_of_each
from collolint.findings import Finding, Suggestion
from collolint.formats.mask import SKIP
from collolint.judge.judge import Case
from collolint.judge.ranker import probabilities
from collolint.judge.thresholds import Thresholds, is_fixable
from collolint.judge.views import Query, Views
from collolint.judge.wording import edits_for
from collolint.model.collocations import Pair, Usage, usage
from collolint.model.pairs import PairModel

MOST_SUGGESTIONS = 3
LEAST_SHARE = 0.03  # A further suggestion needs this share of the first one's probability.

Filter = Callable[[Pair, Sequence[str], float], bool]
"""Given a pair, the words that it spans and our confidence, says whether the user accepts it."""


class _Verdict(NamedTuple):
    confidence: float
    rows: list[int]  # The site's candidates, best first.


@dataclass(frozen=True)
class Reporter:
    lexicon: Lexicon
    models: Sequence[PairModel]
    is_accepted: Filter
    thresholds: Thresholds

    def findings(self, case: Case, log_odds: Floats) -> list[Finding]:
        chance, confidence = probabilities(case.suspects.site, log_odds)
        threshold = self.thresholds.least_confidence(case)
        found, explained = [], set[int]()
        for verdict in sorted(_verdicts(case, chance, confidence, threshold), reverse=True):
            site = int(case.suspects.site[verdict.rows[0]])
            if site in explained:
                continue
            # Mending one word of a pair mends the other, and a neighbour looks odd for its sake.
            first, end = case.views.site.searchsorted([site, site + 1])
            links = case.analysis.pairs.link[case.views.pair[first:end]]
            beside = case.analysis.tokens.neighbours(np.array([site]), np.array([-1, 1]))[0]
            explained.update([*beside, *case.views.partner[first:end], *links])
            if finding := self._finding(case, verdict, chance):
                found.append(finding)
        return sorted(found, key=lambda finding: finding.start)

    def _finding(self, case: Case, verdict: _Verdict, chance: Floats) -> Finding | None:
        tokens, suspects, best = case.analysis.tokens, case.suspects, verdict.rows[0]
        site, view = int(suspects.site[best]), case.views[suspects.view[[best]]]
        written, partner = self._pair(view.written), int(view.partner[0])
        if self._accepts(case, suspects.view[best], verdict.confidence):
            return None
        fixes = [
            (row, edits_for(case.analysis, self.lexicon, site, suspects.meant[row]))
            for row in verdict.rows
        ]
        if not fixes[0][1]:
            return None
        start, end = fixes[0][1][0].start, fixes[0][1][0].end
        suggestions = tuple(
            Suggestion(edits[0].text, tuple(edits), self._usage_with(view, suspects.meant[row]))
            for row, edits in fixes
            if edits and edits[0].end == end
        )[:MOST_SUGGESTIONS]
        seen, rival = usage(self.models, written), suggestions[0].usage
        return Finding(
            start=start,
            end=end,
            text=tokens.text[start:end],
            partner=tokens.written(partner).replace(SKIP, ""),
            usage=seen,
            suggestions=suggestions,
            confidence=min(round(verdict.confidence, 2), 0.99),
            fixable=is_fixable(case, best, chance[best], rival.count),
            message=self._message(seen, rival),
            key=_key(case, site),
        )

    def _accepts(self, case: Case, deciding: int, confidence: float) -> bool:
        """A preposition is in up to three pairs, and accepting any of them settles it."""
        views, pairs, site = case.views, case.analysis.pairs, case.views.site[deciding]
        first, end = views.site.searchsorted([site, site + 1])
        is_preposition = self.lexicon.links[case.analysis.lemma[site]] > 0
        for index in range(first, end) if is_preposition else [deciding]:
            view = views[np.array([index])]
            ends = sorted((pairs.first[views.pair[index]], pairs.second[views.pair[index]]))
            words = case.analysis.tokens.spellings(np.arange(ends[0], ends[1] + 1))
            if self.is_accepted(self._pair(view.written), words, confidence):
                return True
        return False

    def _pair(self, query: Query) -> Pair:
        relation, first, second, link = (int(column[0]) for column in query)
        words = self.lexicon.words[first], self.lexicon.words[second]
        return Pair(Relation(relation), *words, PREPOSITIONS[link - 1] if link else "")

    def _usage_with(self, view: Views, lemma: int) -> Usage:
        return usage(self.models, self._pair(view.with_site(np.array([lemma]), self.lexicon)))

    def _message(self, written: Usage, rival: Usage) -> str:
        if rival.count <= written.count:  # Only the context tier finds these.
            return f'"{written.pair}" does not fit this sentence as "{rival.pair}" does.'
        unrecorded = sum(model.metadata["floor"] - 1 for model in self.models if not model.untyped)
        seen = _times(written.count) if written.count else f"at most {_times(unrecorded)}"
        return (
            f'"{written.pair}" is unusual: the corpus has it {seen},'
            f' and "{rival.pair}" {_times(rival.count)}.'
        )


def _verdicts(
    case: Case, chance: Floats, confidence: Floats, threshold: Floats
) -> Iterator[_Verdict]:
    site = case.suspects.site
    best = best_of_each(site, chance)
    for row in best[confidence[best] >= threshold[best]].tolist():
        start, end = site.searchsorted([site[row], site[row] + 1])
        rows = start + np.argsort(-chance[start:end])
        rows = rows[chance[rows] >= LEAST_SHARE * chance[rows[0]]]
        yield _Verdict(float(confidence[row]), rows.tolist())


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _key(case: Case, site: int) -> str:
    """Hash the site and its neighbours as written. A model's choices must not enter into it."""
    tokens = case.analysis.tokens
    near = tokens.neighbours(np.array([site]), np.arange(-2, 3))[0]
    near = near[(near >= 0) & (tokens.shape[near] < Shape.CODE)]
    words = " ".join(tokens.spellings(near))
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]
