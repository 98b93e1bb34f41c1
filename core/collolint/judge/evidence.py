"""What the corpus says about pairs, by the lexicon's word ids. The user's models add to it."""

from collections.abc import Iterator, Sequence

import numpy as np

from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Relation
from collolint.arrays import Floats, Ints
from collolint.judge.views import Query
from collolint.model.ngrams import Ngrams
from collolint.model.pairs import Counts, PairModel
from collolint.model.smadja import WINDOW


class Evidence:
    def __init__(self, models: Sequence[PairModel], ngrams: Ngrams, lexicon: Lexicon) -> None:
        self.ngrams, self._lexicon = ngrams, lexicon
        self._models = []
        for model in models:
            ids = np.zeros(len(lexicon.words), int)
            ids[lexicon.words.sorted_ids] = model.words.ids_of_keys(lexicon.words.sorted_keys)
            self._models.append((model, ids))
        self.totals = np.array([sum(m.sample_size(r) for m in models) for r in Relation])

    def counts(self, query: Query) -> Counts:
        distinct, which = _distinct(query)
        found = np.zeros((3, len(distinct.relation)), int)
        for relation, part in _by_relation(distinct):
            _, first, second, link = (column[part] for column in distinct)
            for model, ids in self._models:
                found[:, part] += model.counts(relation, ids[first], ids[second], link)
        return Counts(*found[:, which])

    def counts_at(self, query: Query, distance: Ints) -> Ints:
        """Return each pair's count at a distance, or at the edge of the window if it is beyond."""
        distinct, which = _distinct(query)
        found = np.zeros((len(distinct.relation), 2 * WINDOW), int)
        for relation, part in _by_relation(distinct):
            _, first, second, link = (column[part] for column in distinct)
            for model, ids in self._models:
                table = model.tables[relation]
                found[part] += table.histograms(table.locate(ids[first], ids[second], link)[0])
        return found[which, distance.clip(-WINDOW, WINDOW) + WINDOW - (distance > 0)]

    def as_phrase(self, query: Query, distance: Ints) -> Floats:
        """Return the log frequency of the two words side by side, or around one small word."""
        lexicon, symbols, frequency = self._lexicon, self.ngrams.symbols, self.ngrams.log_frequency
        heads, particles = lexicon.parts
        is_reversed = (query.relation == Relation.ADVERB_VERB) & (distance < 0)
        left = np.where(is_reversed, query.second, query.first)
        right = np.where(is_reversed, query.first, query.second)
        between = np.where(query.link > 0, lexicon.link_words[query.link], particles[left])
        first, last = symbols[heads[left]], symbols[heads[right]]
        middle = symbols[np.where(between > 0, between, lexicon.articles[0])]
        takes_article = (query.relation == Relation.VERB_OBJECT) | (
            query.relation == Relation.PREPOSITION_NOUN
        )
        return np.maximum(
            frequency(first, last) * (between == 0),
            frequency(first, middle, last) * (takes_article | (between > 0)),
        )


def _distinct(query: Query) -> tuple[Query, Ints]:
    """Text repeats its pairs, and sorted ones are also much faster to look up."""
    keys = ((query.relation << 20 | query.first) << 6 | query.link) << 20 | query.second
    keys, which = np.unique(keys, return_inverse=True)
    return Query(keys >> 46, keys >> 26 & 2**20 - 1, keys & 2**20 - 1, keys >> 20 & 2**6 - 1), which


def _by_relation(query: Query) -> Iterator[tuple[Relation, slice]]:
    bounds = query.relation.searchsorted(np.arange(len(Relation) + 1)).tolist()
    for relation, start, end in zip(Relation, bounds, bounds[1:], strict=False):
        if start < end:
            yield relation, slice(start, end)
