"""Xtract's first and third stages: keep the pairs that stand out and have a steady relation."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from collolint.analysis.characters import word_keys
from collolint.analysis.pairs import Relation
from collolint.errors import CollolintError
from collolint.model import smadja
from collolint.model.measures import MEASURES, Contingency
from collolint.model.pairs import Untyped
from collolint_extractor.lemmas import possible_lemmas
from collolint_extractor.merging import Tally


@dataclass(frozen=True)
class Query:
    k0: float
    k1: float
    u0: float
    window: int
    words: list[str]
    relations: list[Relation]
    rank: str | None

    @property
    def floor(self) -> int:
        """No rarer pair can have the least spread, even if it keeps to one distance."""
        places = 2 * self.window
        return max(1, int(places * math.sqrt(max(self.u0, 0) / (places - 1))))


def require_types(query: Query) -> None:
    if query.relations:
        raise CollolintError("words counted as written have no relations to filter by")


def select(tallies: Iterable[Tally], query: Query, is_typed: bool) -> pl.DataFrame:
    """Apply the first and the third stage, and the user's filters."""
    if not is_typed:
        require_types(query)
    cells = pl.concat(_cells(counts, query) for counts in tallies)
    if is_typed:
        cells = _steady(cells)
    cells = cells.filter("is_kept")
    sides = [cells.with_columns(base="first", collocate="second", distance="offset")]
    if is_typed:
        turned = {"base": "second", "collocate": "first", "strength": "second_strength"}
        sides.append(
            cells.with_columns(**turned, distance=-pl.col("offset")).select(sides[0].columns)
        )
    rows = pl.concat(sides).filter(pl.col("strength") >= query.k0)
    if query.words:
        lemmas = [
            w for word in query.words for w in (possible_lemmas(word) if is_typed else [word])
        ]
        keys = word_keys([lemma for lemma in lemmas if lemma])
        rows = rows.filter(pl.col("base").is_in(pl.Series(keys).implode()))
    if query.relations:
        rows = rows.filter(pl.col("relation").is_in(list(map(int, query.relations))))
    return rows


def _cells(counts: Tally, query: Query) -> pl.DataFrame:
    """Return a row for each pair at each distance, with the first stage's scores and verdict."""
    totals, beyond = counts.histograms.sum(axis=1), counts.histograms.shape[1] // 2 - query.window
    histograms = counts.histograms[:, beyond : beyond + 2 * query.window]
    first, second = counts.first, counts.second
    columns = {
        "first": first.keys,
        "second": second.keys,
        "link": counts.link,
        "strength": smadja.strength(totals, first.means, first.deviations),
        "second_strength": smadja.strength(totals, second.means, second.deviations),
        "spread": smadja.spread(histograms),
        "peak": smadja.peak(histograms, query.k1),
    }
    is_strong = np.maximum(columns["strength"], columns["second_strength"]) >= query.k0
    is_peak = (histograms >= columns["peak"][:, None]) & (columns["spread"] >= query.u0)[:, None]
    is_kept = is_peak & is_strong[:, None]
    # The third stage weighs a typed row against all its rivals, kept or not.
    pair, place = np.nonzero((histograms > 0) & (is_kept | (counts.relation is not Untyped.NEARBY)))
    count = histograms[pair, place].astype(int)
    cells = {name: column[pair] for name, column in columns.items()} | {
        "relation": np.full(len(pair), counts.relation, np.uint8),
        "offset": np.array(smadja.distances(query.window))[place],
        "count": count,
        "is_kept": is_kept[pair, place],
        "is_commonest": counts.histograms.argmax(axis=1)[pair] == place + beyond,
    }
    if query.rank in MEASURES:
        joint = count if counts.relation is Untyped.NEARBY else totals[pair]
        table = Contingency.of(joint, first.totals[pair], second.totals[pair], counts.total)
        cells[query.rank] = MEASURES[query.rank](table)
    return pl.DataFrame(cells)


def _steady(cells: pl.DataFrame) -> pl.DataFrame:
    """Keep two words at a distance under the relation that they mostly have there, if any."""
    in_order, count = pl.col("offset") > 0, pl.col("count")
    wording = [
        pl.when(in_order).then("first").otherwise("second").alias("left"),
        pl.when(in_order).then("second").otherwise("first").alias("right"),
        pl.col("offset").abs(),
    ]
    return cells.filter(2 * count.sum().over(*wording, "relation") > count.sum().over(wording))
