"""Add up the shards' counts of one relation, in as many partitions as the memory limit needs."""

import math
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from collolint.arrays import Array, Floats, Ints, find, mix
from collolint.errors import CollolintError
from collolint.model.pairs import AnyRelation, Untyped
from collolint_extractor.resources import Resources
from collolint_extractor.shards import Shard, ShardStore, pair_keys

ROW_BYTES = 160  # What Polars needs for each row while it groups them.
KEPT_PAIR_BYTES = 300
_SPILLED_ROW = np.dtype(
    [("first", "u8"), ("second", "u8"), ("link", "u1"), ("distance", "i1"), ("count", "u4")]
)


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


def tally(
    store: ShardStore,
    relation: AnyRelation,
    window: int,
    floor: int,
    resources: Resources,
    only: Ints | None = None,
) -> Tally:
    """Merge a relation's counts. `only` holds the sorted keys of the words to keep, if not all."""
    is_untyped = relation is Untyped.NEARBY
    sums = {side: list[pl.DataFrame]() for side in ("first", "second")}
    kept, histograms, total = [], [], 0
    for rows in _partitions(store, relation, resources):
        pairs = rows.group_by("pair").agg(
            pl.col("first", "second", "link").first(), total=pl.col("count").cast(pl.Int64).sum()
        )
        total += int(pairs["total"].sum())
        if is_untyped:
            mirrored = pairs.filter(pl.col("first") != pl.col("second"))
            _add_sums(sums["first"], pairs, "first")
            _add_sums(sums["first"], mirrored, "second")
        else:
            for side in sums:
                _add_sums(sums[side], pairs, side)
        pairs = pairs.filter(pl.col("total") >= floor).sort("pair")
        if only is not None:
            pairs = pairs.filter(pl.all_horizontal(pl.col(*sums).is_in(pl.Series(only).implode())))
        kept.append(pairs.select("first", "second", "link"))
        histograms.append(_histograms(rows, pairs["pair"], window))

    first, second, link = (column.to_numpy() for column in pl.concat(kept))
    counts = np.concatenate(histograms)
    if len(counts) * (1 + is_untyped) * KEPT_PAIR_BYTES > max(resources.memory_bytes, 1 << 27):
        resources.warn(
            f"the {len(counts):,} {relation.label} pairs that occur {floor} times or more will not"
            " fit the memory limit; a higher --floor or --u0 keeps fewer"
        )
    if not is_untyped:
        sides = _side(first, link, sums["first"][0]), _side(second, link, sums["second"][0])
        return Tally(relation, *sides, link, counts, total)

    differ = first != second
    first, second = np.append(first, second[differ]), np.append(second, first[differ])
    link, counts = np.append(link, link[differ]), np.concatenate([counts, counts[differ, ::-1]])
    words = store.vocabulary(first)
    one, other = (
        _side(keys, link, sums["first"][0])._replace(
            totals=words.frequencies[find(words.keys, keys)]
        )
        for keys in (first, second)
    )
    return Tally(relation, one, other, link, counts, store.tokens)


def _partitions(store: ShardStore, relation: int, resources: Resources) -> Iterator[pl.DataFrame]:
    """Yield the relation's rows in parts that fit the memory. No pair is in two parts."""
    parts = math.ceil(store.rows[relation] * ROW_BYTES / resources.working_bytes)
    if parts <= 1:
        yield pl.concat(_frame(_columns(shard, relation)) for shard in store)
        return
    try:
        with tempfile.TemporaryDirectory(dir=store.folder) as folder:
            paths = [Path(folder, str(part)) for part in range(parts)]
            for shard in store:
                _spill(_columns(shard, relation), paths)
            for path in paths:
                rows = np.fromfile(path, _SPILLED_ROW)
                frame = _frame({name: rows[name].copy() for name in _SPILLED_ROW.names or ()})
                del rows
                path.unlink()
                yield frame
    except OSError as error:
        raise CollolintError(f"{store.folder}: cannot write: {error.strerror}") from error


def _columns(shard: Shard, relation: int) -> dict[str, Array]:
    rows = shard.rows_of(relation)
    # Copies, so that the shard's file need not stay open.
    return {
        "first": shard.keys.take(shard.first[rows]),
        "second": shard.keys.take(shard.second[rows]),
        "link": shard.link[rows].copy(),
        "distance": shard.distance[rows].copy(),
        "count": shard.count[rows].astype(np.uint32),
    }


def _frame(columns: dict[str, Array]) -> pl.DataFrame:
    pair = pair_keys(columns["first"], columns["second"], columns["link"])
    return pl.DataFrame({"pair": pair, **columns})


def _spill(columns: dict[str, Array], paths: list[Path]) -> None:
    pair = pair_keys(columns["first"], columns["second"], columns["link"])
    part = (mix(pair) % np.uint64(len(paths))).astype(np.min_scalar_type(len(paths)))
    order = np.argsort(part, kind="stable")
    rows = np.empty(len(order), _SPILLED_ROW)
    for name, column in columns.items():
        rows[name] = column[order]
    ends = np.cumsum(np.bincount(part, minlength=len(paths)))
    for path, block in zip(paths, np.split(rows, ends[:-1]), strict=True):
        with path.open("ab") as file:
            file.write(block.tobytes())


def _add_sums(sums: list[pl.DataFrame], pairs: pl.DataFrame, side: str) -> None:
    """Add each word's partners, count and squared count to the one frame in `sums`."""
    total = pl.col("total")
    word = pl.col(side) + pl.col("link")
    added = pairs.group_by(word=word).agg(
        partners=pl.len().cast(pl.Int64), total=total.sum(), squares=(total * total).sum()
    )
    sums[:] = [pl.concat([*sums, added]).group_by("word").sum()]


def _histograms(rows: pl.DataFrame, pairs: pl.Series, window: int) -> Ints:
    rows = rows.select("pair", "distance", "count").filter(pl.col("pair").is_in(pairs.implode()))
    pair, distance, count = (column.to_numpy() for column in rows)
    cell = pairs.to_numpy().searchsorted(pair) * 2 * window + distance + window - (distance > 0)
    counts = np.bincount(cell, count, len(pairs) * 2 * window)
    return counts.astype(np.uint32).reshape(-1, 2 * window)


def _side(keys: Ints, link: Ints, sums: pl.DataFrame) -> Side:
    words, row = np.unique(keys + link, return_inverse=True)
    figures = sums.filter(pl.col("word").is_in(pl.Series(words).implode())).sort("word")
    # Whole numbers up to the last division: the order in which counts were added cannot matter.
    deviations = [
        math.isqrt((partners * squares - total * total) << 128) / (partners << 64)
        for _, partners, total, squares in figures.iter_rows()
    ]
    totals = figures["total"].to_numpy()
    means = totals / figures["partners"].to_numpy()
    return Side(keys, totals[row], means[row], np.array(deviations)[row])
