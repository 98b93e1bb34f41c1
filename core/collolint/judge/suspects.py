"""The cheap first pass: sites where a word that the writer could have meant is commoner."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Relation
from collolint.analysis.tags import CLASS_OF_TAG, WordClass
from collolint.arrays import Bools, Floats, Ints, best_of_each, spread_ranges
from collolint.judge.confusions import Confusions
from collolint.judge.evidence import Evidence
from collolint.judge.predictor import Predictor
from collolint.judge.views import FIRST, LINK, SECOND, VIEW_KINDS, Views, view_kinds
from collolint.model.pairs import Counts

MOST_CANDIDATES = 10
SMOOTHING = 0.5
PHRASE_DISCOUNT = 1.5  # The n-grams stand for a few times as much text as the pairs do.
LINK_CEILING = 300  # About the most that a verb and a noun occur with one preposition between.
GUESSES = 4
# By how much the predictor must prefer a guess, for prepositions and for other words, and by how
# much the counts must prefer the latter. All are logarithms.
LEAST_LEADS, LEAST_GAIN = (-1.0, 3.0), 2.5

# How much a commoner rival counts for in each kind of view. Other kinds only give second opinions.
_HANDICAPS = np.full(VIEW_KINDS, -np.inf, np.float32)
for _relation, _role, _handicap in (
    (Relation.VERB_OBJECT, FIRST, 0),
    (Relation.VERB_OBJECT, SECOND, -0.5),
    (Relation.VERB_PREPOSITION_NOUN, FIRST, -0.5),
    (Relation.VERB_PREPOSITION_NOUN, SECOND, -1),
    (Relation.VERB_PREPOSITION_NOUN, LINK, -0.5),
    (Relation.ADJECTIVE_NOUN, FIRST, 0),
    (Relation.ADJECTIVE_NOUN, SECOND, -1),
    (Relation.ADVERB_ADJECTIVE, FIRST, 0),
    (Relation.ADVERB_VERB, FIRST, 0),
    (Relation.ADVERB_ADJECTIVE, SECOND, -2),
    (Relation.ADVERB_VERB, SECOND, -2),
    (Relation.NOUN_NOUN, FIRST, 0),
    (Relation.NOUN_NOUN, SECOND, 0),
    (Relation.WORD_PREPOSITION, FIRST, -2.5),
    (Relation.WORD_PREPOSITION, SECOND, -1),
    (Relation.PREPOSITION_NOUN, FIRST, -1.5),
):
    _HANDICAPS[view_kinds(np.array(_relation), np.array(_role))] = _handicap


class Bar(NamedTuple):
    """What a candidate must exceed."""

    promise: float
    ratio: float  # Of its pair's count to the written pair's.


QUICK, THOROUGH = Bar(promise=0.7, ratio=4), Bar(promise=-0.7, ratio=1)


@dataclass(frozen=True)
class Suspects:
    """Parallel arrays with a row for each candidate of each site, sorted by site."""

    site: Ints
    entry: Ints  # An index into the confusions, or -1 for a word that they do not offer.
    meant: Ints
    view: Ints  # The view that speaks most for the candidate.
    promise: Floats  # A rough log-odds.

    def __len__(self) -> int:
        return len(self.site)

    def __getitem__(self, index: Ints | Bools) -> Self:
        return type(self)(*(column[index] for column in vars(self).values()))


@dataclass(frozen=True)
class Screen:
    lexicon: Lexicon
    confusions: Confusions
    evidence: Evidence
    predictor: Predictor

    def suspects(self, analysis: Analysis, views: Views, thorough: bool) -> Suspects:
        """Being thorough finds several times as many, which pays only with the context tier."""
        own = self.evidence.counts(views.written)
        found = self._confusable(analysis, views, own, THOROUGH if thorough else QUICK)
        if thorough:
            columns = vars(found).values(), vars(self._guessed(analysis, views, own)).values()
            found = Suspects(*map(np.concatenate, zip(*columns, strict=True)))
        found = found[best_of_each(found.site << 20 | found.meant, found.promise)]
        return found[best_of_each(found.site, found.promise, MOST_CANDIDATES)]

    def _confusable(self, analysis: Analysis, views: Views, own: Counts, least: Bar) -> Suspects:
        """Try the words that the written one is known to be confused with."""
        handicap = _HANDICAPS[views.kind]
        starts, lengths = self._runs(analysis, views.site)
        view, entry = spread_ranges(starts, lengths * np.isfinite(handicap))
        margin = (handicap - np.log(own.pair + SMOOTHING))[view] + self.confusions.prior[entry]

        # No rival can be commoner than the partner itself, which spares many look-ups.
        ceiling = np.where(views.role == FIRST, own.second, own.first)
        ceiling[views.role == LINK] = LINK_CEILING
        is_possible = margin + np.log(ceiling + SMOOTHING)[view] > least.promise
        view, entry, margin = view[is_possible], entry[is_possible], margin[is_possible]

        meant = self.confusions.meant[entry].astype(int)
        counts = self.evidence.counts(views.with_site(meant, self.lexicon, view)).pair
        support = np.log(counts + SMOOTHING)

        # Everyday phrases are thin in the corpus, and the n-grams make up for that.
        thin = np.flatnonzero((counts > 0) & (own.pair[view] == 0))
        seen = views[view[thin]]
        rival, written = (
            self.evidence.as_phrase(query, seen.distance)
            for query in (seen.with_site(meant[thin], self.lexicon), seen.written)
        )
        support[thin] = np.maximum(support[thin], (rival - PHRASE_DISCOUNT) * (written == 0))
        found = Suspects(views.site[view], entry, meant, view, margin + support)
        return found[(found.promise > least.promise) & (counts > least.ratio * own.pair[view])]

    def _guessed(self, analysis: Analysis, views: Views, own: Counts) -> Suspects:
        """Try the predictor's favourites, at every preposition and in every very rare pair."""
        kinds = CLASS_OF_TAG[analysis.parse.tag]
        is_preposition = kinds[views.site] == WordClass.PREPOSITION
        open_views = np.flatnonzero(
            is_preposition | (_HANDICAPS[views.kind] > -1) & (own.pair <= 2)
        )
        sites, which = np.unique(views.site[open_views], return_inverse=True)
        favourites, leads = self.predictor.favourites(analysis, self.lexicon, sites, GUESSES)
        least_lead = np.where(is_preposition[open_views], *LEAST_LEADS)
        row, place = np.nonzero(leads[which] > least_lead[:, None])
        view, meant = open_views[row], favourites[which[row], place]

        counts = self.evidence.counts(views.with_site(meant, self.lexicon, view)).pair
        gain = np.log((counts + SMOOTHING) / (own.pair[view] + SMOOTHING))
        owner, entries = spread_ranges(*self._runs(analysis, views.site[view]))
        is_listed = self.confusions.meant[entries] == meant[owner]
        entry = np.full(len(view), -1)
        entry[owner[is_listed]] = entries[is_listed]
        # Kept below the first pass's, so that a candidate has the same view in both tiers.
        promise = np.minimum(gain + _HANDICAPS[views.kind[view]], 20) / 20 - 2
        is_usable = np.where(is_preposition[view], self.lexicon.links[meant] > 0, gain > LEAST_GAIN)
        return Suspects(views.site[view], entry, meant, view, promise)[is_usable]

    def _runs(self, analysis: Analysis, site: Ints) -> tuple[Ints, Ints]:
        return self.confusions.runs(CLASS_OF_TAG[analysis.parse.tag[site]], analysis.lemma[site])
