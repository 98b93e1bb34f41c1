"""A view is a pair as seen from one of its words: the site, which may be the wrong one."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Relation
from collolint.analysis.tags import PREPOSITIONS, Tag
from collolint.analysis.tokens import Shape
from collolint.arrays import Bools, Floats, Ints, best_of_each
from collolint.model.words import UNKNOWN

FIRST, SECOND, LINK = range(3)
"""The site's role in the pair."""

VIEW_KINDS = 2 * len(Relation) + 1
MOST_FOREIGN_SHARE = 0.3


class Query(NamedTuple):
    relation: Ints
    first: Ints
    second: Ints
    link: Ints


@dataclass(frozen=True)
class Views:
    """Parallel arrays, sorted by site. A site has at most one view of each kind."""

    site: Ints
    partner: Ints
    pair: Ints  # An index into the analysis's pairs.
    relation: Ints
    role: Ints
    first: Ints  # This and the next two describe the written pair, by lemma.
    second: Ints
    link: Ints
    distance: Ints
    certainty: Floats

    def __len__(self) -> int:
        return len(self.site)

    def __getitem__(self, index: Ints | Bools) -> Self:
        return type(self)(*(column[index] for column in vars(self).values()))

    @property
    def kind(self) -> Ints:
        return view_kinds(self.relation, self.role)

    @property
    def written(self) -> Query:
        return Query(self.relation, self.first, self.second, self.link)

    def with_site(self, lemma: Ints, lexicon: Lexicon, index: Ints | slice = slice(None)) -> Query:
        """Return the pairs that the chosen views would make with another lemma at the site."""
        role = self.role[index]
        return Query(
            self.relation[index],
            np.where(role == FIRST, lemma, self.first[index]),
            np.where(role == SECOND, lemma, self.second[index]),
            np.where(role == LINK, lexicon.links[lemma], self.link[index]),
        )


def view_kinds(relation: Ints, role: Ints) -> Ints:
    return np.where(role == LINK, VIEW_KINDS - 1, 2 * relation + role)


def find_views(analysis: Analysis, lexicon: Lexicon, is_site: Bools) -> Views:
    """Return the views from the marked tokens, leaving out names and other languages."""
    pairs, lemma = analysis.pairs, analysis.lemma
    is_plain = (analysis.shape == Shape.LOWER) & (lemma != UNKNOWN) & _is_english(analysis, lexicon)
    # A name can decide its preposition, as in "on Monday".
    is_sound = is_plain[pairs.first] & (
        is_plain[pairs.second]
        | (pairs.relation == Relation.PREPOSITION_NOUN) & (lemma[pairs.second] != UNKNOWN)
    )
    is_site = is_site & ~_is_comparing(analysis, lexicon)
    members = np.stack([pairs.first, pairs.second, pairs.link])
    role, pair = np.nonzero(is_sound & (members >= 0) & (is_site & is_plain)[members])
    site, distance = members[role, pair], pairs.distance[pair]
    nearest = best_of_each(
        site * VIEW_KINDS + view_kinds(pairs.relation[pair], role), -abs(distance)
    )
    role, pair, site = role[nearest], pair[nearest], site[nearest]
    first, second, link = pairs.first[pair], pairs.second[pair], pairs.link[pair]
    return Views(
        site,
        np.where(role == FIRST, second, first),
        pair,
        pairs.relation[pair],
        role,
        lemma[first],
        lemma[second],
        np.where(link >= 0, lexicon.links[lemma[link]], 0).astype(int),
        distance[nearest],
        pairs.certainty[pair],
    )


def _is_english(analysis: Analysis, lexicon: Lexicon) -> Bools:
    sentence, is_lower = analysis.tokens.sentence, analysis.shape == Shape.LOWER
    strange = np.bincount(sentence, is_lower & ~lexicon.is_common[analysis.form])
    return ((strange <= 1) | (strange <= MOST_FOREIGN_SHARE * np.bincount(sentence, is_lower)))[
        sentence
    ]


def _is_comparing(analysis: Analysis, lexicon: Lexicon) -> Bools:
    """After a comparative, "than" belongs to that and not to the word beside it."""
    tag, sentence = analysis.parse.tag, analysis.tokens.sentence
    is_comparative = (tag == Tag.ADJECTIVE_COMPARATIVE) | (tag == Tag.ADVERB_COMPARATIVE)
    is_than = lexicon.links[analysis.form] == PREPOSITIONS.index("than") + 1
    return is_than & (np.bincount(sentence, is_comparative)[sentence] > 0)
