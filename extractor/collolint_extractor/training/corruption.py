"""Make training errors by putting a confusable word into a corpus sentence."""

from collections.abc import Iterator

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG, PREPOSITIONS, Tag, WordClass
from collolint.arrays import Floats, Ints
from collolint.judge.confusions import Confusions, class_keys
from collolint.judge.views import find_views
from collolint.judge.wording import inflected
from collolint_extractor.training.confusions import rates

LONGEST_SENTENCE = 40


class Corrupter:
    def __init__(self, lexicon: Lexicon, confusions: Confusions) -> None:
        self._lexicon, self._random = lexicon, np.random.default_rng(0)
        written, kind = np.divmod(np.repeat(confusions.keys, confusions.lengths), len(WordClass))
        meant = class_keys(kind, confusions.meant.astype(int))
        order = np.argsort(meant, kind="stable")
        self._meant, self._written = meant[order], written[order]
        self._cumulative_rates = np.cumsum([0, *rates(confusions.traits)[order]])

    def errors(self, analysis: Analysis, count: int) -> Iterator[str]:
        """Yield marked sentences, each with one word swapped."""
        sites = self._sites(analysis)
        keys = class_keys(CLASS_OF_TAG[analysis.parse.tag[sites]], analysis.lemma[sites])
        low, high = (
            self._cumulative_rates[self._meant.searchsorted(keys, s)] for s in ("left", "right")
        )
        # Common words go wrong more often than rare ones, but not in proportion.
        _, which, frequency = np.unique(keys, return_inverse=True, return_counts=True)
        for at in self._draw((high - low) / frequency[which] ** 0.6, count):
            entry = self._cumulative_rates.searchsorted(self._random.uniform(low[at], high[at])) - 1
            site = int(sites[at])
            wrong = inflected(self._lexicon, int(self._written[entry]), analysis.parse.tag[site])
            if wrong and " " not in wrong:
                right = analysis.tokens.written(site)
                yield self._rewritten(analysis, site, f"[{wrong}>{right}]")

    def other_faults(self, analysis: Analysis, count: int) -> Iterator[str]:
        """Yield sentences with a learner's fault that no change of one word for another mends."""
        tag, target, tokens = analysis.parse.tag, analysis.parse.target[0], analysis.tokens
        sites = self._sites(analysis)
        kind = CLASS_OF_TAG[tag]
        near_partner = (target[sites] > sites) & (tag[sites - 1] != Tag.AUXILIARY)
        for site in sites[self._draw(near_partner + 0.3, count)].tolist():
            word = tokens.written(site)
            if kind[site] == WordClass.VERB and target[site] > site:
                extra = self._random.choice(PREPOSITIONS[:11])
                yield self._rewritten(analysis, site, f"{word} {extra}")
            elif kind[site] == WordClass.PREPOSITION and analysis.parse.target[1, site] == site - 1:
                yield self._rewritten(analysis, site, "")
            elif tag[site - 1] == Tag.DETERMINER:
                yield self._rewritten(analysis, site - 1, "")
            elif len(word) > 4:
                place = self._random.integers(1, len(word))
                yield self._rewritten(analysis, site, word[:place] + word[place + 1 :])

    def _sites(self, analysis: Analysis) -> Ints:
        sentence = analysis.tokens.sentence
        is_site = (np.bincount(sentence)[sentence] <= LONGEST_SENTENCE) & (analysis.particle < 0)
        return np.unique(find_views(analysis, self._lexicon, is_site).site)

    def _draw(self, weights: Floats, count: int) -> list[int]:
        if not weights.any():
            return []
        return self._random.choice(len(weights), count, p=weights / weights.sum()).tolist()

    @staticmethod
    def _rewritten(analysis: Analysis, site: int, replacement: str) -> str:
        tokens = analysis.tokens
        first, end = tokens.sentence.searchsorted(tokens.sentence[site] + np.arange(2))
        before = tokens.text[tokens.start[first] : tokens.start[site]]
        after = tokens.text[tokens.end[site] : tokens.end[end - 1]]
        return before.replace("[", "(") + replacement + after.replace("[", "(")
