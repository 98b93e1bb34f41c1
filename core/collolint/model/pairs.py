"""A pair model: how often each typed pair of lemmas occurs at each distance."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.arrays import Floats, Ints, find, take
from collolint.model import soundness
from collolint.model.arrayfile import ArrayFile, open_arrays
from collolint.model.phrases import Phrases
from collolint.model.words import Words

KIND = "pairs"
LINKS = 64
"""A word and its pair's preposition are stored together, as word * LINKS + link."""


class Untyped(IntEnum):
    """Stands for the relation where words were counted as written, with no tagger."""

    NEARBY = 255

    @property
    def label(self) -> str:
        return self.name.lower()


AnyRelation: TypeAlias = Relation | Untyped


class Counts(NamedTuple):
    pair: Ints
    first: Ints  # All pairs of the relation with this first word and link.
    second: Ints


@dataclass(frozen=True)
class Margin:
    """The words on one side of a relation. The figures include their pruned pairs."""

    keys: Ints
    totals: Ints  # Each word's pairs; among untyped pairs, the occurrences of the word itself.
    means: Floats
    deviations: Floats


@dataclass(frozen=True)
class Table:
    """The pairs of one relation. Rare pairs have equal histograms, so each is stored once."""

    firsts: Margin
    seconds: Margin
    row_sizes: "Ints | None"  # How many pairs each row of `firsts` has.
    columns: Ints  # Each pair's row in `seconds`; without `row_sizes`, its whole key.
    histogram_ids: Ints
    histogram_totals: Ints
    small_histograms: Ints  # Those whose counts fit a byte; the large ones are numbered after them.
    large_histograms: Ints
    phrases: Phrases | None = None

    def __post_init__(self) -> None:
        stored = len(self.small_histograms) + len(self.large_histograms)
        if len(self.columns) != len(self.histogram_ids) or stored != len(self.histogram_totals):
            raise ValueError("the pairs and their histograms do not match")
        if self.row_sizes is not None and (
            len(self.row_sizes) != len(self.firsts.keys)
            or self.row_sizes.sum() != len(self.columns)
        ):
            raise ValueError("the pairs and their first words do not match")

    @cached_property
    def keys(self) -> Ints:
        """Row in `firsts` * len(seconds.keys) + row in `seconds`, sorted."""
        if self.row_sizes is None:
            return self.columns
        height, width = len(self.firsts.keys), len(self.seconds.keys)
        starts = (np.arange(height) * width).astype(np.min_scalar_type(height * width))
        keys = starts.repeat(self.row_sizes)
        return np.add(keys, self.columns, out=keys, casting="unsafe")

    def locate(self, first: Ints, second: Ints, link: Ints) -> tuple[Ints, Ints, Ints]:
        """Return each pair's index and its rows in the two margins, or -1 where absent."""
        row = find(self.firsts.keys, first * LINKS + link)
        column = find(self.seconds.keys, second * LINKS + link)
        return self.cell(row, column), row, column

    def cell(self, row: Ints, column: Ints) -> Ints:
        keys = np.where((row < 0) | (column < 0), -1, row * len(self.seconds.keys) + column)
        return find(self.keys, keys)

    def totals(self, index: Ints) -> Ints:
        return take(self.histogram_totals, take(self.histogram_ids, index).astype(int)) * (
            index >= 0
        )

    def histograms(self, index: Ints) -> Ints:
        """Return a row of counts by distance for each pair."""
        found = np.flatnonzero(index >= 0)
        ids = self.histogram_ids[index[found]].astype(int)
        rows = np.zeros((len(index), self.small_histograms.shape[1]), int)
        is_small = ids < len(self.small_histograms)
        rows[found[is_small]] = self.small_histograms[ids[is_small]]
        rows[found[~is_small]] = self.large_histograms[ids[~is_small] - len(self.small_histograms)]
        return rows

    def phrase(self, index: int) -> str:
        """Return a pair's usual phrase with its marks, or ""."""
        return self.phrases.of_pair(index) if self.phrases else ""

    def members(self, index: Ints) -> tuple[Ints, Ints]:
        """Return the pairs' rows in the two margins."""
        return np.divmod(self.keys[index].astype(int), max(len(self.seconds.keys), 1))

    def pairs_with(self, word: int, is_first: bool) -> Ints:
        """Return the index of every pair that has this word on the given side."""
        margin, width = self.firsts if is_first else self.seconds, len(self.seconds.keys)
        low, high = margin.keys.searchsorted([word * LINKS, (word + 1) * LINKS])
        if low == high:
            return np.zeros(0, int)
        if is_first:
            bounds = np.array([low * width, high * width - 1]).clip(max=self.keys[-1])
            start, end = bounds.astype(self.keys.dtype)
            return np.arange(self.keys.searchsorted(start), self.keys.searchsorted(end, "right"))
        columns = self.keys % np.min_scalar_type(width).type(width)
        return np.flatnonzero((columns >= low) & (columns < high))


@dataclass(frozen=True)
class PairModel:
    words: Words
    tables: dict[Relation, Table]
    metadata: dict[str, Any]  # `sources`, `words`, `pairs` by relation, and the pruning `floor`.
    checksum: int
    # A model of forms has this table, with every pair in both orders, and its others are empty.
    untyped: Table | None = None

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_arrays(path, KIND) as file:
            soundness.check_arrays(file)
            words = Words(**file.section("words"))
            tables = {relation: _table(file, relation) for relation in Relation}
            untyped = _table(file, Untyped.NEARBY) if file.section(Untyped.NEARBY.label) else None
            soundness.check_words(words)
            for table in filter(None, [*tables.values(), untyped]):
                soundness.check_table(table, len(words), LINKS)
            return cls(words, tables, file.metadata, file.checksum, untyped)

    def table(self, relation: AnyRelation) -> Table | None:
        return self.tables[relation] if isinstance(relation, Relation) else self.untyped

    def filled_tables(self) -> dict[AnyRelation, Table]:
        """Return the typed tables, or the one table of a model of forms."""
        if self.untyped:
            return {Untyped.NEARBY: self.untyped}
        return {relation: self.tables[relation] for relation in Relation}

    def sample_size(self, relation: AnyRelation) -> int:
        """Return the total that a relation's counts are set against."""
        if isinstance(relation, Untyped):
            return int(self.metadata["tokens"])
        return int(self.metadata["pairs"][relation.label])

    def counts(self, relation: Relation, first: Ints, second: Ints, link: Ints) -> Counts:
        """Look up pairs by this model's word ids. A pair under the floor counts as 0."""
        table = self.tables[relation]
        index, row, column = table.locate(first, second, link)
        margins = take(table.firsts.totals, row), take(table.seconds.totals, column)
        return Counts(table.totals(index), *margins)


def _table(file: ArrayFile, relation: AnyRelation) -> Table:
    firsts, seconds, pairs, phrases = (
        file.section(f"{relation.label}.{part}")
        for part in ("firsts", "seconds", "pairs", "phrases")
    )
    stored = Phrases(**phrases) if phrases else None
    sizes = pairs.pop("row_sizes", None)
    columns = pairs.pop("keys" if sizes is None else "columns")
    return Table(Margin(**firsts), Margin(**seconds), sizes, columns, **pairs, phrases=stored)
