"""Read pair models by word: the evidence for one pair, or a word's collocates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.analysis.tags import PREPOSITIONS
from collolint.arrays import Floats, Ints, take
from collolint.model import measures, phrases, smadja
from collolint.model.pairs import LINKS, AnyRelation, PairModel, Table, Untyped

# The sides of a word that a sketch shows, in order: a relation, and whether the word is first.
_HEADINGS: dict[tuple[AnyRelation, bool], str] = {
    (Relation.VERB_OBJECT, False): "verb + {}",
    (Relation.VERB_OBJECT, True): "{} + object",
    (Relation.ADJECTIVE_NOUN, False): "adjective + {}",
    (Relation.ADJECTIVE_NOUN, True): "{} + noun that it describes",
    (Relation.ADVERB_VERB, False): "adverb + {} (verb)",
    (Relation.ADVERB_ADJECTIVE, False): "adverb + {} (adjective)",
    (Relation.ADVERB_VERB, True): "{} + verb",
    (Relation.ADVERB_ADJECTIVE, True): "{} + adjective",
    (Relation.WORD_PREPOSITION, True): "{} + preposition",
    (Relation.WORD_PREPOSITION, False): "word + {}",
    (Relation.VERB_PREPOSITION_NOUN, True): "{} + preposition + noun",
    (Relation.VERB_PREPOSITION_NOUN, False): "verb + preposition + {}",
    (Relation.PREPOSITION_NOUN, False): "preposition + {}",
    (Relation.PREPOSITION_NOUN, True): "{} + its noun",
    (Relation.NOUN_NOUN, False): "noun + {}",
    (Relation.NOUN_NOUN, True): "{} + noun",
    (Untyped.NEARBY, True): "near {}",
}
STRAY_SHARE = 0.01  # A side that is this much rarer than a word's main one is the parser's mistake.


@dataclass(frozen=True)
class Pair:
    """Two lemmas in a relation, in their usual order."""

    relation: AnyRelation
    first: str
    second: str
    link: str = ""  # The preposition of a verb-preposition-noun pair.

    def __str__(self) -> str:
        return " ".join(filter(None, (self.first, self.link, self.second)))


@dataclass(frozen=True)
class Usage:
    """How a corpus uses a pair."""

    pair: Pair
    by_distance: tuple[int, ...]  # A count for each of `smadja.DISTANCES`.

    @property
    def count(self) -> int:
        return sum(self.by_distance)

    @property
    def spread(self) -> float:
        return float(smadja.spread(np.array(self.by_distance)))

    @property
    def peak(self) -> float:
        return float(smadja.peak(np.array(self.by_distance)))


@dataclass(frozen=True)
class Collocate:
    word: str
    usage: Usage
    strength: float
    log_dice: float
    phrase: str = ""  # The usual phrase, where the model has one that says more than the pair.


@dataclass(frozen=True)
class Group:
    """A word's collocates on one side of one relation."""

    relation: AnyRelation
    is_first: bool  # Whether the word itself is the first of each pair.
    heading: str
    collocates: list[Collocate]


def usage(models: Sequence[PairModel], pair: Pair) -> Usage:
    """Add up a pair's counts over the models."""
    link = np.array([PREPOSITIONS.index(pair.link) + 1 if pair.link else 0])
    counts = np.zeros(len(smadja.DISTANCES), int)
    for model in models:
        if table := model.table(pair.relation):
            first, second = model.words.ids([pair.first, pair.second])[:, None]
            counts += table.histograms(table.locate(first, second, link)[0])[0]
    return Usage(pair, tuple(counts.tolist()))


def collocates(
    model: PairModel, lemma: str, relation: AnyRelation, is_first: bool, most: int = 10
) -> list[Collocate]:
    """Return the partners of a lemma on one side of a relation, the most typical first."""
    table = model.table(relation)
    if table is None:
        return []
    index = table.pairs_with(model.words.id(lemma), is_first)
    scores = typicality(joint_counts(table, relation, index), log_dice(table, relation, index))
    best = index[np.argsort(-scores, kind="stable")[:most]]
    return describe(model, relation, best, is_first)


def describe(
    model: PairModel, relation: AnyRelation, index: Ints, is_first: bool
) -> list[Collocate]:
    """Return pairs of a relation's table as collocates of their first or their second word."""
    table = model.table(relation)
    if table is None:
        return []
    rows, columns = table.members(index)
    own, at = (table.firsts, rows) if is_first else (table.seconds, columns)
    strengths = smadja.strength(table.totals(index), own.means[at], own.deviations[at])
    dice, histograms = log_dice(table, relation, index), table.histograms(index)
    found = []
    for place, number in enumerate(index.tolist()):
        first, link = divmod(int(table.firsts.keys[rows[place]]), LINKS)
        words = model.words[first], model.words[int(table.seconds.keys[columns[place]]) // LINKS]
        pair = Pair(relation, *words, PREPOSITIONS[link - 1] if link else "")
        used = Usage(pair, tuple(histograms[place].tolist()))
        scores = float(strengths[place]), float(dice[place])
        found.append(Collocate(words[is_first], used, *scores, phrases.full(table.phrase(number))))
    return found


def joint_counts(table: Table, relation: AnyRelation, index: Ints) -> Ints:
    """Return the counts that are set against the margins: untyped, those at the usual distance."""
    if relation is Untyped.NEARBY:
        return table.histograms(index).max(axis=1)
    return table.totals(index)


def log_dice(table: Table, relation: AnyRelation, index: Ints) -> Floats:
    rows, columns = table.members(index)
    margins = take(table.firsts.totals, rows), take(table.seconds.totals, columns)
    return measures.log_dice(
        measures.Contingency.of(joint_counts(table, relation, index), *margins)
    )


def typicality(counts: Ints, dice: Floats) -> Floats:
    """Rank pairs for a reader: logDice alone would put "reverse a decision" above "make"."""
    return dice + np.log2(counts.astype(float))


def word_sketch(models: Sequence[PairModel], lemma: str, most: int = 10) -> list[Group]:
    """Return a lemma's most typical collocates in each relation that it is used in."""
    groups = []
    for (relation, is_first), heading in _HEADINGS.items():
        found = [c for model in models for c in collocates(model, lemma, relation, is_first, most)]
        if len(models) > 1:
            found = _merged(models, found)[:most]
        if found:
            groups.append(Group(relation, is_first, heading.format(lemma), found))
    tops = [max(collocate.usage.count for collocate in group.collocates) for group in groups]
    return [g for g, top in zip(groups, tops, strict=True) if top >= STRAY_SHARE * max(tops)]


def _merged(models: Sequence[PairModel], found: list[Collocate]) -> list[Collocate]:
    """Keep each pair once, with its best model's scores and its counts in all the models."""
    merged: dict[Pair, Collocate] = {}
    for collocate in sorted(found, key=_typicality, reverse=True):
        pair = collocate.usage.pair
        best = merged.get(pair) or replace(collocate, usage=usage(models, pair))
        merged[pair] = replace(best, phrase=best.phrase or collocate.phrase)
    return sorted(merged.values(), key=_typicality, reverse=True)


def _typicality(collocate: Collocate) -> float:
    return float(typicality(np.array(collocate.usage.count), np.array(collocate.log_dice)))
