"""Add up the shards' counts of one relation, in as many partitions as the memory limit needs."""

import math
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from collolint.analysis.pairs import Relation
from collolint.arrays import Array, Floats, Ints, find, mix
from collolint.errors import CollolintError
from collolint.model.pairs import LINKS, AnyRelation, Untyped
from collolint_extractor.resources import Resources
from collolint_extractor.shards import Shard, ShardStore, distinct

ROW_BYTES = 120  # What Polars needs for each row while it groups them.
KEPT_PAIR_BYTES = 300
SLICE_ROWS = 1 << 16
WORDS = 1 << 28
"""A pair is one number: (first * LINKS + link) * WORDS + second, by the store's word ids."""
_SPILLED_ROW = np.dtype([("pair", "i8"), ("distance", "i1"), ("count", "u4")])


class Side(NamedTuple):
    """For each pair, one of its words and that word's figures over all of its partners."""

    keys: Ints
    totals: Ints
    means: Floats
    deviations: Floats


@dataclass(frozen=True)
class Tally:
    """The pairs of one relation that reach a floor. Untyped pairs are here in both orders."""

    relation: AnyRelation
    first: Side
    second: Side
    link: Ints
    histograms: Ints
    total: int  # The size of the sample: all the relation's pairs, or for untyped ones all tokens.


class _Margin:
    """For each word with each link: its partners, and the sums of their counts and squares."""

    def __init__(self, words: int, has_links: bool) -> None:
        # Most words occur with no link or few, so only the combinations that occur get a row.
        self._codes = np.zeros(0, int) if has_links else None
        self._sums = np.zeros((3, 0 if has_links else words), int)

    def add(self, word: Ints, link: Ints, counts: Ints) -> None:
        if self._codes is not None:
            codes = distinct(np.append(self._codes, word * LINKS + link))
            sums = np.zeros((3, len(codes)), int)
            sums[:, codes.searchsorted(self._codes)] = self._sums
            self._codes, self._sums = codes, sums
        rows = self._rows(word, link)
        partners, totals, squares = self._sums
        np.add.at(partners, rows, np.minimum(counts, 1))
        np.add.at(totals, rows, counts)
        np.add.at(squares, rows, counts * counts)

    def figures(self, word: Ints, link: Ints) -> tuple[Ints, Floats, Floats]:
        """Return each word's total, and the mean and the deviation of its partners' counts."""
        rows, back = np.unique(self._rows(word, link), return_inverse=True)
        partners, totals, _ = sums = self._sums[:, rows]
        # Whole numbers up to the last division: the order of the additions cannot matter.
        deviations = [
            math.isqrt((size * squares - total * total) << 128) / (size << 64)
            for size, total, squares in zip(*sums.tolist(), strict=True)
        ]
        return totals[back], (totals / partners)[back], np.array(deviations)[back]

    def _rows(self, word: Ints, link: Ints) -> Ints:
        return word if self._codes is None else self._codes.searchsorted(word * LINKS + link)


def tally(
    store: ShardStore,
    relation: AnyRelation,
    window: int,
    floor: int,
    resources: Resources,
    only: Ints | None = None,
) -> Tally:
    """Merge a relation's counts. `only` holds the sorted keys of the words to keep, if not all."""
    keys, frequencies = store.words_seen
    is_untyped, has_links = relation is Untyped.NEARBY, relation is Relation.VERB_PREPOSITION_NOUN
    is_wanted = np.ones(len(keys), bool) if only is None else find(only, keys) >= 0
    firsts = _Margin(len(keys), has_links)
    seconds = firsts if is_untyped else _Margin(len(keys), has_links)
    kept, histograms, total = [], [], 0
    for rows in _partitions(store, relation, resources):
        grouped = rows.lazy().group_by("pair").agg(pl.col("count").sum())
        summed = grouped.collect(engine="streaming")
        frequent = [np.zeros(0, int)]
        # Slices stay in the processor's cache.
        for part in summed.iter_slices(max(SLICE_ROWS, len(keys) // 2)):
            pairs, counts = part["pair"].to_numpy(), part["count"].to_numpy().astype(int)
            first, link, second = _members(pairs)
            total += int(counts.sum())
            firsts.add(first, link, counts)
            # A shard has an untyped pair in one order only, but a word beside itself in both.
            seconds.add(second, link, counts * (first != second) if is_untyped else counts)
            at = np.flatnonzero(counts >= floor)
            frequent.append(pairs[at[is_wanted[first[at]] & is_wanted[second[at]]]])
        kept.append(np.sort(np.concatenate(frequent)))
        histograms.append(_histograms(rows, kept[-1], window))

    (first, link, second), counts = _members(np.concatenate(kept)), np.concatenate(histograms)
    if len(counts) * (1 + is_untyped) * KEPT_PAIR_BYTES > max(3 * resources.working_bytes, 1 << 27):
        resources.warn(
            f"the {len(counts):,} {relation.label} pairs that occur {floor} times or more will not"
            " fit the memory limit; a higher --floor or --u0 keeps fewer"
        )
    if is_untyped:
        turn = first != second
        first, second = np.append(first, second[turn]), np.append(second, first[turn])
        link, counts = np.append(link, link[turn]), np.concatenate([counts, counts[turn, ::-1]])
    sides = []
    for word, margin in ((first, firsts), (second, seconds)):
        side = Side(keys[word], *margin.figures(word, link))
        sides.append(side._replace(totals=frequencies[word]) if is_untyped else side)
    size = store.tokens if is_untyped else total
    return Tally(relation, sides[0], sides[1], link, counts, size)


def _members(pairs: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the first word, the link and the second word."""
    first_and_link = pairs // WORDS
    link = first_and_link.astype(np.uint8) & (LINKS - 1)
    return first_and_link // LINKS, link, pairs & (WORDS - 1)


def _partitions(store: ShardStore, relation: int, resources: Resources) -> Iterator[pl.DataFrame]:
    """Yield the relation's rows in parts that fit the memory. No pair is in two parts."""
    parts = math.ceil(store.rows[relation] * ROW_BYTES / resources.working_bytes)
    batches = (_columns(shard, relation, store.words_seen.keys) for shard in store)
    if parts <= 1:
        yield pl.concat(map(pl.DataFrame, batches))
        return
    try:
        with tempfile.TemporaryDirectory(dir=store.folder) as folder:
            paths = [Path(folder, str(part)) for part in range(parts)]
            for columns in batches:
                _spill(columns, paths)
            for path in paths:
                yield pl.DataFrame(np.fromfile(path, _SPILLED_ROW))
                path.unlink()
    except OSError as error:
        raise CollolintError(f"{store.folder}: cannot write: {error.strerror}") from error


def _columns(shard: Shard, relation: int, keys: Ints) -> dict[str, Array]:
    rows, ids = shard.rows_of(relation), keys.searchsorted(shard.keys)
    pairs = (ids * LINKS).take(shard.first[rows])
    pairs += shard.link[rows]
    pairs *= WORDS
    pairs += ids.take(shard.second[rows])
    # Copies, so that the shard's file need not stay open.
    distance, count = shard.distance[rows].copy(), shard.count[rows].astype(np.uint32)
    return {"pair": pairs, "distance": distance, "count": count}


def _spill(columns: dict[str, Array], paths: list[Path]) -> None:
    part = mix(columns["pair"].view(np.uint64)) % np.uint64(len(paths))
    part = part.astype(np.min_scalar_type(len(paths)))
    order = np.argsort(part, kind="stable")
    rows = np.empty(len(order), _SPILLED_ROW)
    for name, column in columns.items():
        rows[name] = column[order]
    ends = np.cumsum(np.bincount(part, minlength=len(paths)))
    for path, block in zip(paths, np.split(rows, ends[:-1]), strict=True):
        with path.open("ab") as file:
            file.write(block.tobytes())


def _histograms(rows: pl.DataFrame, pairs: Ints, window: int) -> Ints:
    wanted = rows.filter(pl.col("pair").is_in(pl.Series(pairs).implode()))
    pair, distance, count = (column.to_numpy() for column in wanted)
    cell = pairs.searchsorted(pair) * 2 * window + distance + window - (distance > 0)
    counts = np.bincount(cell, count, len(pairs) * 2 * window)
    return counts.astype(np.uint32).reshape(-1, 2 * window)
