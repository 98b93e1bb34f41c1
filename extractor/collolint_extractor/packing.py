"""Between tallies and the tables of a model file."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from collolint.arrays import Array, Ints, mix, narrowest
from collolint.model.arrayfile import MAGIC, arrays_of, as_section
from collolint.model.pairs import LINKS, AnyRelation, Margin, PairModel, Table
from collolint.model.smadja import DISTANCES
from collolint.model.words import Words
from collolint_extractor.merging import Side, Tally


def is_model_file(path: str | os.PathLike[str]) -> bool:
    """Tell whether a file is meant to be a model. It may yet be damaged."""
    if not os.path.isfile(path):  # noqa: PTH113 - A text in place of a path must not raise.
        return False
    with Path(path).open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC or Path(path).suffix == ".model"


def pack(tally: Tally, words: Words) -> Table:
    (firsts, rows), (seconds, columns) = (
        _margin(side, tally.link, words) for side in (tally.first, tally.second)
    )
    order = np.argsort(rows * len(seconds.keys) + columns)
    histograms = _distinct_histograms(tally.histograms[order])
    return Table(
        firsts, seconds, narrowest(np.bincount(rows)), narrowest(columns[order]), *histograms
    )


def unpack(model: PairModel, relation: AnyRelation, table: Table, floor: int) -> Tally:
    index = np.flatnonzero(table.histogram_totals[table.histogram_ids].astype(int) >= floor)
    sides = []
    for margin, at in zip((table.firsts, table.seconds), table.members(index), strict=True):
        word, link = np.divmod(margin.keys[at].astype(int), LINKS)
        figures = margin.means[at].astype(float), margin.deviations[at].astype(float)
        sides.append(Side(model.words.keys[word], margin.totals[at], *figures))
    first, second = sides
    total = model.sample_size(relation)
    return Tally(relation, first, second, link.astype(np.uint8), table.histograms(index), total)


def renumbered(table: Table, new_ids: Ints) -> Table:
    """Return a table for a larger list of words, which has them in the same order."""

    def margin(old: Margin) -> Margin:
        word, link = np.divmod(old.keys.astype(int), LINKS)
        return replace(old, keys=narrowest(new_ids[word] * LINKS + link))

    return replace(table, firsts=margin(table.firsts), seconds=margin(table.seconds))


def empty_table() -> Table:
    nothing = np.zeros(0, np.uint8)
    margin = Margin(nothing, nothing, nothing.astype(np.float32), nothing.astype(np.float32))
    histograms = _distinct_histograms(np.zeros((0, len(DISTANCES)), np.uint8))
    return Table(margin, margin, nothing, nothing, *histograms)


def table_arrays(table: Table) -> dict[str, Array]:
    """Return a table's arrays under the names that they have in a model file."""
    parts = {"pairs": table, "firsts": table.firsts, "seconds": table.seconds}
    arrays: dict[str, Array] = {}
    for name, part in (parts | {"phrases": table.phrases}).items():
        arrays |= as_section(name, arrays_of(part)) if part else {}
    return arrays


def _margin(side: Side, link: Ints, words: Words) -> tuple[Margin, Ints]:
    ids = words.ids_of_keys(side.keys) * LINKS + link
    keys, at, rows = np.unique(ids, return_index=True, return_inverse=True)
    figures = side.means[at].astype(np.float32), side.deviations[at].astype(np.float32)
    return Margin(narrowest(keys), narrowest(side.totals[at]), *figures), rows


def _distinct_histograms(histograms: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    is_large = histograms.max(axis=1, initial=0) > np.iinfo(np.uint8).max
    # Rows sort far faster by a hash. Its first bit puts the large ones last.
    hashes = np.zeros(len(histograms), np.uint64)
    for counts in histograms.T:
        hashes = mix(hashes + counts + np.uint64(1))
    hashes = is_large.astype(np.uint64) << np.uint64(63) | hashes >> np.uint64(1)
    _, first, ids = np.unique(hashes, return_index=True, return_inverse=True)
    distinct, is_large = histograms[first], is_large[first]
    small, large = distinct[~is_large].astype(np.uint8), narrowest(distinct[is_large])
    return narrowest(ids), narrowest(distinct.sum(axis=1)), small, large
