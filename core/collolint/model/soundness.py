"""Refuse a pair model whose arrays do not fit one another, though its checksum holds."""

from typing import TYPE_CHECKING

from collolint.analysis.tags import PREPOSITIONS
from collolint.arrays import Array
from collolint.model.arrayfile import ArrayFile
from collolint.model.smadja import DISTANCES
from collolint.model.words import Words

if TYPE_CHECKING:
    from collolint.model.pairs import Table


def check_arrays(file: ArrayFile) -> None:
    for name, array in file.arrays.items():
        row = (len(DISTANCES),) if name.endswith("_histograms") else ()
        kinds = "f" if name.endswith((".means", ".deviations")) else "iu"
        _require(array.ndim > 0 and array.shape[1:] == row and array.dtype.kind in kinds, name)


def check_words(words: Words) -> None:
    _require(len(words.sorted_keys) == len(words.sorted_ids) == len(words) - 1, "words")
    _require(_is_below(words.sorted_ids, len(words)), "word numbers")


def check_table(table: "Table", words: int, links: int) -> None:
    for margin in (table.firsts, table.seconds):
        sizes = map(len, (margin.keys, margin.totals, margin.means, margin.deviations))
        _require(len(set(sizes)) == 1 and _is_below(margin.keys, words * links), "margins")
        _require(_is_below(margin.keys & (links - 1), len(PREPOSITIONS) + 1), "prepositions")
    rows = len(table.firsts.keys) if table.row_sizes is None else 1
    _require(_is_below(table.columns, rows * len(table.seconds.keys)), "pairs")
    _require(_is_below(table.histogram_ids, len(table.histogram_totals)), "histograms")


def _is_below(numbers: Array, limit: int) -> bool:
    is_signed = numbers.dtype.kind == "i"
    return not numbers.size or (
        int(numbers.max()) < limit and not (is_signed and numbers.min() < 0)
    )


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"misshapen {part}")
