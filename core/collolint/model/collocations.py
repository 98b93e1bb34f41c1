"""Read pair models by word: the evidence for one pair, or a word's collocates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.analysis.tags import PREPOSITIONS
from collolint.arrays import take
from collolint.model import smadja
from collolint.model.pairs import LINKS, PairModel


@dataclass(frozen=True)
class Pair:
    """Two lemmas in a relation, in their usual order."""

    relation: Relation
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


def usage(models: Sequence[PairModel], pair: Pair) -> Usage:
    """Add up a pair's counts over the models."""
    link = np.array([PREPOSITIONS.index(pair.link) + 1 if pair.link else 0])
    counts = np.zeros(len(smadja.DISTANCES), int)
    for model in models:
        first, second = model.words.ids([pair.first, pair.second])[:, None]
        table = model.tables[pair.relation]
        counts += table.histograms(table.locate(first, second, link)[0])[0]
    return Usage(pair, tuple(counts.tolist()))


def collocates(
    model: PairModel, lemma: str, relation: Relation, is_first: bool, most: int = 10
) -> list[Collocate]:
    """Return the partners of a lemma on one side of a relation, the most typical first."""
    table = model.tables[relation]
    index = table.pairs_with(model.words.id(lemma), is_first)
    rows, columns = table.members(index)
    counts = table.totals(index).astype(float)
    totals = take(table.firsts.totals, rows).astype(float) + take(table.seconds.totals, columns)
    log_dice = 14 + np.log2(2 * counts / totals)
    # logDice alone would rank "reverse a decision" above "make a decision".
    best = np.argsort(-(log_dice + np.log2(counts)), kind="stable")[:most]
    own, own_rows = (table.firsts, rows[best]) if is_first else (table.seconds, columns[best])
    strengths = smadja.strength(counts[best], own.means[own_rows], own.deviations[own_rows])
    found = []
    for at, histogram, strength in zip(best, table.histograms(index[best]), strengths, strict=True):
        first, link = divmod(int(table.firsts.keys[rows[at]]), LINKS)
        words = model.words[first], model.words[int(table.seconds.keys[columns[at]]) // LINKS]
        pair = Pair(relation, *words, PREPOSITIONS[link - 1] if link else "")
        used = Usage(pair, tuple(histogram.tolist()))
        found.append(Collocate(words[is_first], used, float(strength), float(log_dice[at])))
    return found
