"""Describe each candidate to the ranker, beside the word that was written."""

from dataclasses import dataclass

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Relation
from collolint.analysis.tags import CLASS_OF_TAG, PREPOSITIONS, Tag, WordClass
from collolint.analysis.tokens import Shape
from collolint.arrays import Array, Floats, Ints, find, run_starts, spread_ranges, take
from collolint.judge.confusions import Confusions, Thesaurus
from collolint.judge.evidence import Evidence
from collolint.judge.predictor import UNGUESSABLE, Predictor
from collolint.judge.suspects import SMOOTHING, Suspects
from collolint.judge.views import FIRST, SECOND, VIEW_KINDS, Query, Views
from collolint.model.words import UNKNOWN

WORD_FEATURES = 19
"""This many features come first, and describe the two words rather than their pairs."""
VECTOR_LENGTH = 5
COMMON_LINKS = PREPOSITIONS.index("about") + 2
AROUND = np.array([-2, -1, 1, 2, 3])


@dataclass(frozen=True)
class Describer:
    lexicon: Lexicon
    confusions: Confusions
    evidence: Evidence
    predictor: Predictor
    thesaurus: Thesaurus

    def describe(self, analysis: Analysis, views: Views, suspects: Suspects) -> Floats:
        """Return a row of features for each candidate."""
        if not len(suspects):
            return np.zeros((0, 0), np.float32)
        options = np.stack([analysis.lemma[suspects.site], suspects.meant])
        blocks = (
            self.confusions.traits[suspects.entry].T * (suspects.entry >= 0),
            [suspects.entry < 0],
            self._guesses(analysis, suspects.site, options),
            self._pair_counts(analysis, views, suspects, options),
            self._similar_pairs(analysis, views[suspects.view], options),
            self._word_runs(analysis, suspects.site, options),
            self._grammar(analysis, views, suspects),
            self._meanings(options),
        )
        return np.concatenate(blocks, dtype=np.float32).T

    def _pair_counts(
        self, analysis: Analysis, views: Views, suspects: Suspects, options: Ints
    ) -> Floats:
        """Give each kind of view its own features, which are 0 where the site has none."""
        starts = views.site.searchsorted(suspects.site)
        row, view = spread_ranges(starts, views.site.searchsorted(suspects.site, "right") - starts)
        seen = views[view]
        measures, at_distance = [], []
        for lemma in options[:, row]:
            query = seen.with_site(lemma, self.lexicon)
            pair, first, second = self.evidence.counts(query)
            expected = (first + 1.0) * (second + 1.0) / self.evidence.totals[seen.relation]
            measures += [
                np.log(pair + SMOOTHING),
                np.log(expected),
                self.evidence.as_phrase(query, seen.distance),
            ]
            at_distance.append(np.log(self.evidence.counts_at(query, seen.distance) + SMOOTHING))
        partner_total = np.log1p(np.where(seen.role == FIRST, second, first))
        # A partner that nearly always takes the rival, as "rely" takes "on", leaves little choice.
        rival_share = pair / np.exp(partner_total)
        measures += [*at_distance, partner_total, 5 * rival_share, seen.certainty]
        measures += [np.abs(seen.distance), seen.distance < 0]
        measured = np.array(measures, np.float32)
        by_kind = np.zeros((VIEW_KINDS, len(measures), len(suspects)), np.float32)
        by_kind[seen.kind, :, row] = measured.T

        gain, firsts = measured[3] - measured[0], run_starts(row)
        surprise = measured[0] - measured[1]
        overall = [
            *(how.reduceat(gain, firsts) for how in (np.add, np.minimum, np.maximum)),
            *(how.reduceat(surprise, firsts) for how in (np.minimum, np.maximum)),
        ]
        deciding = measured[:, view == suspects.view[row]]
        overall.append(np.maximum.reduceat(gain * rival_share, firsts))
        # Right after such a word, "in" may still open a phrase of its own, and "of" cannot.
        is_bound = (seen.relation == Relation.WORD_PREPOSITION) & (seen.role == SECOND)
        binding = np.bincount(row, 3 * rival_share * is_bound * (seen.distance == 1), len(suspects))
        before = CLASS_OF_TAG[analysis.parse.tag[suspects.site - 1]]
        written = binding * _one_hot(self.lexicon.links[options[0]], COMMON_LINKS)
        bound = [written * (before == kind) for kind in (WordClass.VERB, WordClass.ADJECTIVE)]
        return np.concatenate([by_kind.reshape(-1, len(suspects)), deciding, overall, *bound])

    def _similar_pairs(self, analysis: Analysis, views: Views, options: Ints) -> Floats:
        """Back off to similar words: "brew coffee" and "infuse cocoa" support "brew cocoa"."""
        kinds, size = CLASS_OF_TAG[analysis.parse.tag], len(views)

        def support(query: Query, row: Ints, weight: Floats) -> list[Floats]:
            counts, total = self.evidence.counts(query).pair, np.bincount(row, weight, size)
            typical = np.bincount(row, weight * np.log1p(counts), size) / (total + 0.5)
            return [np.log1p(np.bincount(row, weight * counts, size)), typical, total]

        near, similarity = self.thesaurus.similar(kinds[views.site], options[0])
        row, place = np.nonzero(similarity * (near != options[1, :, None]))
        query = views.with_site(near[row, place], self.lexicon, row)
        measures = support(query, row, similarity[row, place])

        near, similarity = self.thesaurus.similar(
            kinds[views.partner], analysis.lemma[views.partner]
        )
        row, place = np.nonzero(similarity)
        for lemma in options[:, row]:
            query, is_first = views.with_site(lemma, self.lexicon, row), views.role[row] == FIRST
            first = np.where(is_first, query.first, near[row, place])
            second = np.where(is_first, near[row, place], query.second)
            measures += support(
                query._replace(first=first, second=second), row, similarity[row, place]
            )
        return np.array(measures)

    def _meanings(self, options: Ints) -> Floats:
        """Return the two words' vectors. The partner's is withheld, so no pair can be memorised."""
        return VECTOR_LENGTH * np.hstack(list(self.predictor.unit_vectors(options))).T

    def _word_runs(self, analysis: Analysis, site: Ints, options: Ints) -> Floats:
        symbols, frequency = self.evidence.ngrams.symbols, self.evidence.ngrams.log_frequency
        near = analysis.tokens.neighbours(site, AROUND).T
        far_left, left, *after = np.where(
            near >= 0, symbols[analysis.form[near]], self.evidence.ngrams.stop
        )
        skips_particle = analysis.particle[site] == site + 1
        right, far_right = np.where(skips_particle, after[1:], after[:2])
        measures = [
            *map(frequency, (left, right)),
            frequency(far_left, left),
            frequency(right, far_right),
        ]
        for head, particle in self.lexicon.parts[:, options].swapaxes(0, 1):
            form = self.lexicon.inflect(head, analysis.parse.tag[site])
            word = symbols[np.where(form == UNKNOWN, head, form)]
            following = np.where(particle > 0, [symbols[particle], right], [right, far_right])
            measures += [
                frequency(word),
                frequency(left, word),
                frequency(word, following[0]),
                frequency(far_left, left, word),
                frequency(left, word, following[0]),
                frequency(word, *following),
                particle > 0,
                form == UNKNOWN,
            ]
        return np.array(measures, np.float32)

    def _guesses(self, analysis: Analysis, site: Ints, options: Ints) -> Floats:
        sites, which = np.unique(site, return_inverse=True)
        measures = np.zeros((6, len(site)), np.float32)
        for kind, chosen, guess in self.predictor.guesses(analysis, self.lexicon, sites):
            at = find(chosen, which)
            rows = np.flatnonzero(at >= 0)
            at, column = at[rows], find(self.predictor.vocabulary(kind), options[:, rows])
            measures[:2, rows] = np.where(column >= 0, guess[at, column], UNGUESSABLE)
            measures[2:4, rows] = self.predictor.usual(kind)[column] * (column >= 0)
            measures[4, rows] = guess.max(axis=1)[at]
            measures[5, rows] = column[0] < 0
        written, meant = measures[:2]
        likeness = self.predictor.unit_vectors(options).prod(axis=0).sum(axis=1)
        return np.vstack([measures, meant - written, 3 * np.exp([meant, written]), 5 * likeness])

    def _grammar(self, analysis: Analysis, views: Views, suspects: Suspects) -> Array:
        site, deciding = suspects.site, views[suspects.view]
        tag, target = analysis.parse.tag, analysis.parse.target[0]
        near = analysis.tokens.neighbours(site, np.array([-1, 1, -2, 2, -3, 3])).T
        beside_partner = analysis.tokens.neighbours(deciding.partner, np.array([1])).T
        tags = np.where(near >= 0, tag[near], Tag.PUNCTUATION)
        after_partner = np.where(beside_partner >= 0, tag[beside_partner], Tag.PUNCTUATION)[0]
        is_strange = (analysis.shape[near] == Shape.LOWER) & ~self.lexicon.is_common[
            analysis.form[near]
        ]
        # "Discuss about it" has a preposition too many, which no other preposition mends.
        governor, link = analysis.parse.target[1, site], np.zeros(len(site), int)
        direct = self.evidence.counts(
            Query(
                link + Relation.VERB_OBJECT,
                analysis.lemma[governor],
                take(analysis.lemma, target[site]),
                link,
            )
        )
        follows_verb = (governor == site - 1) & (CLASS_OF_TAG[tags[0]] == WordClass.VERB)
        links = self.lexicon.links[np.stack([analysis.lemma[site], suspects.meant])]
        return np.vstack(
            [
                *(_one_hot(values, len(Tag)) for values in (tag[site], *tags[:2], after_partner)),
                _one_hot(deciding.kind, VIEW_KINDS),
                *(_one_hot(values, COMMON_LINKS) for values in links),
                analysis.parse.certainty[:, site],
                target[site] < 0,
                take(tag, target[site]) == Tag.PRONOUN,
                tag[deciding.partner] == Tag.NOUN_PLURAL,
                (is_strange & (near >= 0)).sum(axis=0),
                analysis.shape[[site, deciding.partner]] != Shape.LOWER,
                np.log1p([direct.pair, direct.first]) * follows_verb,
            ]
        )


def _one_hot(values: Ints, size: int) -> Array:
    return values == np.arange(size)[:, None]
