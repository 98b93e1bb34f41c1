"""The context tier: a masked language model gives a second opinion on the likeliest suspects."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG, WordClass
from collolint.analysis.tokens import Shape
from collolint.arrays import Floats, Ints, best_of_each
from collolint.context.masked_model import Gap, MaskedModel
from collolint.findings import Edit
from collolint.formats.mask import OPAQUE, SKIP
from collolint.judge.features import WORD_FEATURES
from collolint.judge.judge import Case
from collolint.judge.ranker import Ranker, probabilities
from collolint.judge.thresholds import Thresholds
from collolint.judge.tier import EmbeddedTier
from collolint.judge.wording import edits_for
from collolint.model import bundle
from collolint.model.pairs import PairModel

LEAST_CHANCE = 0.006  # What the embedded tier must give a candidate for it to be worth a look.
MOST_OPTIONS = 4
REACH = np.arange(-24, 25)  # Tokens around the site: more than the model's window.
_CODE = re.compile(f"{OPAQUE}+")


class ContextTier(EmbeddedTier):
    thresholds = Thresholds(content=1.65, preposition=1.55)

    def __init__(self, models: Sequence[PairModel], model: MaskedModel) -> None:
        super().__init__(models)
        self._verifier = Verifier(model, bundle.english_analyser().lexicon)
        self._reranker = Ranker.load(bundle.bundle_folder() / bundle.CONTEXT_RANKER)
        self.checksums += (self._reranker.checksum, model.fingerprint)

    def weigh(self, analysis: Analysis) -> tuple[Case, Floats]:
        case = self._judge.prepare(analysis, thorough=True)
        log_odds = self._ranker.score(case.features)
        rows = shortlist(case, log_odds)
        return case[rows], self._reranker.score(self._verifier.describe(case[rows], log_odds[rows]))


def shortlist(case: Case, log_odds: Floats) -> Ints:
    """Return the rows that are worth the model's time."""
    chance, _ = probabilities(case.suspects.site, log_odds)
    rows = np.sort(best_of_each(case.suspects.site, log_odds, MOST_OPTIONS))
    return rows[chance[rows] >= LEAST_CHANCE]


@dataclass(frozen=True)
class Verifier:
    model: MaskedModel
    lexicon: Lexicon

    def describe(self, case: Case, log_odds: Floats) -> Floats:
        """Return a row of features for each candidate, with the embedded tier's opinion in it."""
        if not len(log_odds):
            return np.zeros((0, 0), np.float32)
        written, meant = self._scores(case)
        site = case.suspects.site
        _, confidence = probabilities(site, log_odds)
        kind = CLASS_OF_TAG[case.analysis.parse.tag[site]]
        view = case.views[case.suspects.view]
        columns = (
            *written,
            *meant[:2],
            meant[0] - written[0],
            *(3 * np.exp([written[0], meant[0]])),
            log_odds,
            np.log(confidence),
            view.certainty,
            *(kind == np.arange(len(WordClass))[:, None]),
            *case.features[:, :WORD_FEATURES].T,
        )
        return np.array(columns, np.float32).T

    def _scores(self, case: Case) -> tuple[Floats, Floats]:
        """Return the model's measures for the written word and for the candidate, by row."""
        analysis, asked = case.analysis, []
        for site, lemma in zip(case.suspects.site.tolist(), case.suspects.meant, strict=True):
            start, end = int(analysis.tokens.start[site]), int(analysis.tokens.end[site])
            unchanged = Edit(start, end, analysis.tokens.written(site))
            edits = edits_for(analysis, self.lexicon, site, lemma) or [unchanged]
            kept = Edit(start, edits[0].end, analysis.tokens.text[start : edits[0].end])
            asked += [_filled_gap(analysis, site, [kept]), _filled_gap(analysis, site, edits)]
        options: dict[tuple[str, str], list[str]] = defaultdict(list)
        for before, word, after in dict.fromkeys(asked):
            options[before, after].append(word)
        gaps = [Gap(before, after, tuple(words)) for (before, after), words in options.items()]
        measures = {
            (gap.before, word, gap.after): (max(fit, -25), pieces > 1, scores.best, scores.entropy)
            for gap, scores in zip(gaps, self.model.score(gaps), strict=True)
            for word, fit, pieces in zip(
                gap.options, scores.log_probabilities, scores.pieces, strict=True
            )
        }
        table = np.array([measures[filled] for filled in asked])
        return table[::2].T, table[1::2].T


def _filled_gap(analysis: Analysis, site: int, edits: list[Edit]) -> tuple[str, str, str]:
    """Return the edited sentence in plain form: before the word, the word, and after it."""
    tokens, (word, *articles) = analysis.tokens, edits
    near = tokens.neighbours(np.array([site]), REACH)[0]
    near = near[near >= 0]
    start, end = tokens.start[near[0]], tokens.end[near[-1]]
    before = tokens.text[start : word.start]
    for article in articles:
        before = before[: article.start - start] + article.text + before[article.end - start :]
    parts = [
        _CODE.sub("X", p).replace(SKIP, "")
        for p in (before, word.text, tokens.text[word.end : end])
    ]
    recased = (tokens.shape[near] != Shape.LOWER) & (analysis.shape[near] == Shape.LOWER)
    if np.count_nonzero(recased) > 1:
        parts = [part.lower() for part in parts]
    return parts[0], parts[1], parts[2]
