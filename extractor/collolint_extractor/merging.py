"""Merge counted shards into a pair model."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from collolint.analysis.pairs import Relation
from collolint.arrays import Array, Ints, narrowest
from collolint.model.arrayfile import as_section, write_arrays
from collolint.model.pairs import KIND, LINKS
from collolint.model.smadja import DISTANCES
from collolint.model.words import Words

_BY_DISTANCE = [f"at{place}" for place in range(len(DISTANCES))]


def merge_shards(
    stems: Sequence[Path],
    known: Words,
    output: Path,
    metadata: Mapping[str, Any],
    floor: int = 2,
    known_only: bool = False,
) -> None:
    """Write the pairs that occur `floor` times. `known` spells the keys that the shards do not."""
    with tempfile.TemporaryDirectory() as spill, duckdb.connect() as db:
        db.execute("SET temp_directory = ?", [spill])
        db.execute("SET memory_limit = '1GB'; SET preserve_insertion_order = false")
        db.execute("SET enable_progress_bar = false")
        sums = ", ".join(
            f"coalesce(sum(count) FILTER (distance = {distance}), 0)::BIGINT AS {name}"
            for distance, name in zip(DISTANCES, _BY_DISTANCE, strict=True)
        )
        db.read_parquet([str(stem.with_suffix(".pairs")) for stem in stems]).create_view("shards")
        db.execute(
            f"""CREATE TEMP TABLE pairs AS
            SELECT relation, link, first, second, sum(count)::BIGINT AS total, {sums}
            FROM shards GROUP BY ALL"""
        )
        db.register("known", {"key": known.keys[1:], "word": np.array(known.spellings()[1:], "O")})
        db.read_parquet([str(stem.with_suffix(".words")) for stem in stems]).create_view("unknown")
        spellings = "SELECT key, word::VARCHAR AS word FROM known"
        spellings += "" if known_only else " UNION ALL FROM unknown"
        db.execute(
            f"""CREATE TEMP TABLE words AS
            SELECT key, word, row_number() OVER (ORDER BY word) AS id
            FROM (SELECT key, min(word) AS word FROM ({spellings}) GROUP BY key)
            WHERE key IN (SELECT unnest([first, second]) FROM pairs WHERE total >= $floor)""",
            {"floor": floor},
        )
        words = [word for (word,) in db.sql("SELECT word FROM words ORDER BY id").fetchall()]
        arrays = as_section("words", vars(Words.of(words)))
        for relation in Relation:
            arrays |= as_section(relation.label, _table(db, relation, floor))
        totals = dict(db.sql("SELECT relation, sum(total) FROM pairs GROUP BY ALL").fetchall())
    pairs = {relation.label: totals.get(relation, 0) for relation in Relation}
    write_arrays(output, KIND, arrays, {**metadata, "floor": floor, "pairs": pairs})


def _table(db: duckdb.DuckDBPyConnection, relation: Relation, floor: int) -> dict[str, Array]:
    kept = db.sql(
        f"""SELECT a.id * {LINKS} + link AS first, b.id * {LINKS} + link AS second,
            {", ".join(_BY_DISTANCE)}
        FROM pairs JOIN words a ON a.key = first JOIN words b ON b.key = second
        WHERE relation = {relation:d} AND total >= {floor:d} ORDER BY 1, 2"""
    ).fetchnumpy()
    arrays, rows = {}, []
    for side in ("first", "second"):
        keys, row = np.unique(kept[side], return_inverse=True)
        rows.append(row)
        arrays |= as_section(f"{side}s", _margin(db, relation, side, keys))
    histograms = np.stack([kept[name] for name in _BY_DISTANCE], axis=1)
    keys = narrowest(rows[0] * len(arrays["seconds.keys"]) + rows[1])
    return arrays | as_section("pairs", {"keys": keys, **_distinct_histograms(histograms)})


def _margin(
    db: duckdb.DuckDBPyConnection, relation: Relation, side: str, keys: Ints
) -> dict[str, Array]:
    # Sums of integers, unlike DuckDB's deviation, do not depend on the order of the rows.
    margin = db.sql(
        f"""SELECT id * {LINKS} + link AS word, count(*) AS types, sum(total)::BIGINT AS totals,
            (count(*) * sum(total::HUGEINT * total) - sum(total) * sum(total))::DOUBLE AS scatter
        FROM pairs JOIN words ON key = {side} WHERE relation = {relation:d}
        GROUP BY ALL ORDER BY word"""
    ).fetchnumpy()
    at = np.searchsorted(margin["word"], keys)
    types, totals, scatter = (
        np.asarray(margin[name])[at] for name in ("types", "totals", "scatter")
    )
    return {
        "keys": narrowest(keys),
        "totals": narrowest(totals),
        "means": (totals / types).astype(np.float32),
        "deviations": (np.sqrt(scatter) / types).astype(np.float32),
    }


def _distinct_histograms(histograms: Ints) -> dict[str, Array]:
    is_large = histograms.max(axis=1, initial=0) > np.iinfo(np.uint8).max
    # Rows compare far faster as blocks of bytes than column by column.
    rows = np.column_stack([is_large, histograms]).astype(">u8")
    blocks = rows.view(f"V{rows.itemsize * rows.shape[1]}")[:, 0]
    _, first, ids = np.unique(blocks, return_index=True, return_inverse=True)
    distinct, is_large = histograms[first], is_large[first]
    return {
        "histogram_ids": narrowest(ids),
        "histogram_totals": narrowest(distinct.sum(axis=1)),
        "small_histograms": distinct[~is_large].astype(np.uint8),
        "large_histograms": narrowest(distinct[is_large]),
    }
