"""Look a word or a pair of words up in pair models."""

import difflib
import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from collolint.errors import CollolintError
from collolint.model import smadja
from collolint.model.bundle import english_pairs
from collolint.model.collocations import (
    Group,
    Pair,
    describe,
    joint_counts,
    usage,
    word_sketch,
)
from collolint.model.measures import MEASURES, Contingency
from collolint.model.pairs import LINKS, PairModel, Untyped
from collolint.model.words import UNKNOWN
from collolint_extractor.lemmas import possible_lemmas
from collolint_extractor.results import Result

if TYPE_CHECKING:
    import polars as pl

MINOR_SHARE = 0.05  # Below this share of the main reading of a word or a pair, another is left out.
NEAR_MATCHES = 5

Model: TypeAlias = PairModel | str | os.PathLike[str]
Models: TypeAlias = Model | Iterable[Model] | None
"""Models or their paths. None is the bundled English model."""


class UnknownWordError(CollolintError):
    def __init__(self, word: str, near_matches: list[str]) -> None:
        hint = f"; did you mean {', '.join(near_matches)}?" if near_matches else ""
        super().__init__(f"the model has no pairs with {word!r}{hint}")
        self.near_matches = near_matches


@dataclass(frozen=True)
class Sketch(Result):
    """A word's collocates, by relation."""

    lemma: str
    groups: list[Group]
    other_lemmas: list[str]  # What else the word may stand for.

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(
            {
                "relation": group.relation.label,
                "collocate": collocate.word,
                "pair": str(collocate.usage.pair),
                "count": collocate.usage.count,
                "strength": collocate.strength,
                "log_dice": collocate.log_dice,
                "phrase": collocate.phrase,
            }
            for group in self.groups
            for collocate in group.collocates
        )


@dataclass(frozen=True)
class Reading:
    """Two words in one relation. Distances and strength are as seen from `base`."""

    pair: Pair
    base: str
    collocate: str
    by_distance: dict[int, int]
    scores: dict[str, float]  # strength, spread, peak and the association measures.
    phrase: str

    @property
    def count(self) -> int:
        return sum(self.by_distance.values())

    @property
    def usual_distances(self) -> list[int]:
        return [d for d, count in self.by_distance.items() if count >= self.scores["peak"]]


@dataclass(frozen=True)
class PairEvidence(Result):
    """The relations in which two words occur, the commonest first. There may be none."""

    base: str
    collocate: str
    readings: list[Reading]
    floor: int  # The models lack every pair that is rarer than this.

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(
            {"pair": str(reading.pair), "relation": reading.pair.relation.label}
            | {"distance": distance, "count": count, **reading.scores}
            for reading in self.readings
            for distance, count in reading.by_distance.items()
        )

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the counts by distance, with the peak line. The suffix chooses the format."""
        from collolint_extractor.plotting import plot_readings

        if not self.readings:
            raise CollolintError(f"nothing to plot: no pair of {self.base} and {self.collocate}")
        plot_readings(self.readings, Path(path))


def lookup(word: str, models: Models = None, most: int = 10) -> Sketch:
    """Return a word's collocates. An inflected word finds its lemma."""
    loaded = _load(models)
    lemma, *others = _lemmas(word, loaded)
    return Sketch(lemma, word_sketch(loaded, lemma, most), others)


def lookup_pair(base: str, collocate: str, models: Models = None) -> PairEvidence:
    """Return the scores of two words, and their counts by distance."""
    loaded = _load(models)
    bases, collocates = _lemmas(base, loaded), _lemmas(collocate, loaded)
    found = [
        reading
        for words in itertools.product(bases, collocates)
        for model in loaded
        for reading in _readings(*words, model, loaded)
    ]
    # Where several models have a pair, the scores are those of the one that has it most often.
    best = {reading.pair: reading for _, reading in sorted(found, key=lambda entry: entry[0])}
    readings = sorted(best.values(), key=lambda reading: -reading.count)
    readings = [r for r in readings if r.count >= MINOR_SHARE * readings[0].count]
    floor = max(int(model.metadata.get("floor", 1)) for model in loaded)
    return PairEvidence(bases[0], collocates[0], readings, floor)


def _load(models: Models) -> list[PairModel]:
    if isinstance(models, PairModel | str | os.PathLike):
        models = [models]
    loaded = [m if isinstance(m, PairModel) else PairModel.load(Path(m)) for m in models or ()]
    return loaded or [english_pairs()]


def _frequency(word: str, models: Sequence[PairModel]) -> int:
    """Return in how many pairs a word occurs."""
    total = 0
    for model in models:
        bounds = model.words.id(word) * LINKS + np.array([0, LINKS])
        for table in model.filled_tables().values():
            for margin in (table.firsts, table.seconds):
                total += int(margin.totals[slice(*margin.keys.searchsorted(bounds))].sum())
    return total


def _lemmas(typed: str, models: Sequence[PairModel]) -> list[str]:
    """Return the lemmas that a word has in the models, the word itself first if it is one."""
    word, *lemmas = possible_lemmas(typed)
    if all(model.untyped for model in models) and _frequency(word, models):
        return [word]
    counts = {lemma: _frequency(lemma, models) for lemma in (word, *lemmas)}
    if not (highest := max(counts.values())):
        raise UnknownWordError(typed, _near_matches(word, models))
    common = [lemma for lemma, count in counts.items() if count >= MINOR_SHARE * highest]
    return sorted(common, key=lambda lemma: (lemma != word, -counts[lemma]))


def _near_matches(word: str, models: Sequence[PairModel]) -> list[str]:
    known = {spelling for model in models for spelling in model.words.spellings()[1:]}
    return difflib.get_close_matches(word, known, NEAR_MATCHES, 0.7 if len(word) > 3 else 0.5)


def _readings(
    base: str, collocate: str, model: PairModel, models: Sequence[PairModel]
) -> Iterator[tuple[int, Reading]]:
    """Yield each pair that the two words form in one model, with its count in that model."""
    ids, links = model.words.ids([base, collocate]), np.arange(LINKS)
    if UNKNOWN in ids:
        return
    tables = model.filled_tables().items()
    for (relation, table), is_first in itertools.product(tables, (True, False)):
        if relation is Untyped.NEARBY and not is_first:
            continue
        first, second = ids if is_first else ids[::-1]
        index = table.locate(first, second, links)[0]
        index = index[index >= 0]
        rows, columns = table.members(index)
        margins = table.firsts.totals[rows], table.seconds.totals[columns]
        joint = joint_counts(table, relation, index)
        counts = Contingency.of(joint, *margins, model.sample_size(relation))
        for at, found in enumerate(describe(model, relation, index, is_first)):
            used = usage(models, found.usage.pair)
            scores = {"strength": found.strength, "spread": used.spread, "peak": used.peak}
            scores |= {name: float(measure(counts)[at]) for name, measure in MEASURES.items()}
            histogram = used.by_distance if is_first else used.by_distance[::-1]
            by_distance = dict(zip(smadja.DISTANCES, histogram, strict=True))
            reading = Reading(used.pair, base, collocate, by_distance, scores, found.phrase)
            yield found.usage.count, reading
