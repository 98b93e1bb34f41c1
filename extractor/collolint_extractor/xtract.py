"""Smadja's table of collocations, from a corpus or a model."""

import math
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from collolint.analysis.characters import fold
from collolint.analysis.pairs import Relation
from collolint.analysis.tags import PREPOSITIONS
from collolint.arrays import Ints
from collolint.errors import CollolintError
from collolint.model import phrases as phrase_marks
from collolint.model import smadja
from collolint.model.measures import MEASURES
from collolint.model.pairs import PairModel
from collolint_extractor.corpus import Corpus, Inputs
from collolint_extractor.merging import tally
from collolint_extractor.packing import is_model_file, unpack
from collolint_extractor.phrasing import Targets, usual_phrases
from collolint_extractor.resources import Resources
from collolint_extractor.results import Result
from collolint_extractor.selection import Query, require_types, select
from collolint_extractor.sharding import Stopwords, count_corpus
from collolint_extractor.shards import ShardStore

COLUMNS = ("base", "collocate", "distance", "strength", "spread", "peak", "count")
RANKINGS = ("strength", "spread", "count", *MEASURES)
RELATIONS: dict[str, tuple[Relation, ...]] = {
    **{relation.label: (relation,) for relation in Relation},
    "verb-noun": (Relation.VERB_OBJECT, Relation.VERB_PREPOSITION_NOUN),
}
PHRASE_SAMPLE = 1000
_TARGET_COLUMNS = ("relation", "first", "second", "link", "offset", "count")


@dataclass(frozen=True, repr=False)
class Collocations(Result):
    """A row for each pair at each of its usual distances."""

    _frame: pl.DataFrame

    def to_polars(self) -> pl.DataFrame:
        return self._frame

    def __len__(self) -> int:
        return len(self._frame)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self._frame.iter_rows(named=True)

    def __repr__(self) -> str:
        return repr(self._frame)


def extract(
    inputs: "Inputs | PairModel",
    *,
    k0: float = 1,
    k1: float = 1,
    u0: float = 10,
    window: int = smadja.WINDOW,
    words: str | Iterable[str] = (),
    relations: str | Iterable[str] = (),
    rank: str | None = None,
    limit: int | None = None,
    phrases: bool | None = None,
    forms: bool = False,
    segment: bool | None = None,
    stopwords: Stopwords = (),
    field: str = "text",
    resources: Resources | None = None,
) -> Collocations:
    """Find the collocations of a corpus or a model by Xtract's three stages.

    k0, u0: the least strength and spread. k1: by how many deviations a distance must stand out.
    words, relations: keep only these base words and these relations (see RELATIONS).
    rank: sort by one of RANKINGS, highest first, instead of by word.
    phrases: add the usual phrases. By default, only to typed pairs.
    The other options are those of `build_model`.
    """
    if not all(map(math.isfinite, (k0, k1, u0))):
        raise CollolintError("k0, k1 and U0 must be finite numbers")
    rank = rank and _one_of(RANKINGS, rank.replace("-", "_"), "ranking")
    wanted = [r for name in _listed(relations) for r in RELATIONS[_one_of(RELATIONS, name)]]
    query = Query(k0, k1, u0, window, [fold(word) for word in _listed(words)], wanted, rank)
    resources = resources or Resources()
    if model := _model_among(inputs):
        if stopwords or (forms and not model.untyped):
            raise CollolintError(
                "a model is already counted: --forms and --stopwords need a corpus"
            )
        return _from_model(model, query, limit, phrases)

    assert not isinstance(inputs, PairModel)
    corpus = Corpus(inputs, field=field, warn=resources.warn)
    if forms or segment:
        require_types(query)
    with tempfile.TemporaryDirectory(prefix="collolint-", dir=resources.work_folder) as folder:
        store = ShardStore(Path(folder), held_bytes=resources.working_bytes // 8)
        counting = count_corpus(
            corpus,
            store,
            resources,
            forms=forms,
            segment=segment,
            stopwords=stopwords,
            window=window,
            keeps_text=not forms if phrases is None else phrases,
        )
        resources.progress("Merging the counts", None)
        tallies = (tally(store, r, window, query.floor, resources) for r in counting.relations)
        rows = select(tallies, query, counting.is_typed)
        vocabulary = store.vocabulary(rows.select("first", "second").to_numpy().ravel())
        rows = _sorted(rows, vocabulary.keys, vocabulary.spellings, query, limit)
        if counting.is_typed if phrases is None else phrases:
            targets = Targets(*(rows[name].to_numpy() for name in _TARGET_COLUMNS))
            rows = _with_phrases(rows, usual_phrases(store, targets, PHRASE_SAMPLE, resources))
    return _shown(rows, counting.is_typed)


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _one_of(known: Iterable[str], name: str, kind: str = "relation") -> str:
    if name not in known:
        raise CollolintError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return name


def _model_among(inputs: "Inputs | PairModel") -> PairModel | None:
    if isinstance(inputs, PairModel):
        return inputs
    items = inputs if isinstance(inputs, list | tuple) else [inputs]
    models = [i for i in items if isinstance(i, str | os.PathLike) and is_model_file(i)]
    if models and len(items) > 1:
        raise CollolintError(f"{models[0]}: a model cannot be read together with other inputs")
    return PairModel.load(Path(models[0])) if models else None


def _from_model(
    model: PairModel, query: Query, limit: int | None, phrases: bool | None
) -> Collocations:
    if not 1 <= query.window <= smadja.WINDOW:
        raise CollolintError(f"a model holds the distances from 1 to {smadja.WINDOW} only")
    is_typed = model.untyped is None
    tables = model.filled_tables()
    tallies = (unpack(model, relation, table, query.floor) for relation, table in tables.items())
    rows = select(tallies, query, is_typed)
    rows = _sorted(rows, model.words.keys, model.words.spellings(), query, limit)
    if is_typed if phrases is None else phrases:
        first, second = (model.words.ids_of_keys(rows[n].to_numpy()) for n in ("first", "second"))
        found = [""] * len(rows)
        for relation, table in tables.items():
            # A model has a pair's phrase at its commonest distance only.
            at = np.flatnonzero((rows["relation"] == relation) & rows["is_commonest"])
            index = table.locate(first[at], second[at], rows["link"].to_numpy()[at])[0]
            for row, pair in zip(at.tolist(), index.tolist(), strict=True):
                found[row] = table.phrase(pair)
        rows = _with_phrases(rows, found)
    return _shown(rows, is_typed)


def _sorted(
    rows: pl.DataFrame, keys: Ints, spellings: Sequence[str], query: Query, limit: int | None
) -> pl.DataFrame:
    words = pl.Series(keys), pl.Series(spellings, dtype=pl.String)
    rows = rows.with_columns(
        pl.col("base", "collocate").replace_strict(*words, return_dtype=pl.String)
    ).sort("base", "collocate", "distance", "relation", "link", "offset")
    if query.rank:
        rows = rows.sort(query.rank, descending=True, maintain_order=True)
    return rows if limit is None else rows.head(limit)


def _with_phrases(rows: pl.DataFrame, phrases: list[str]) -> pl.DataFrame:
    steady = [phrase_marks.steady(phrase) or None for phrase in phrases]
    return rows.with_columns(phrase=pl.Series(steady, dtype=pl.String))


def _shown(rows: pl.DataFrame, is_typed: bool) -> Collocations:
    columns = [pl.col(name) for name in (*COLUMNS, *MEASURES) if name in rows.columns]
    if is_typed:
        labels = pl.Series([relation.label for relation in Relation])
        columns.append(pl.lit(labels).gather(pl.col("relation")).alias("relation"))
        links = pl.Series([None, *PREPOSITIONS])
        columns.append(pl.lit(links).gather(pl.col("link")).alias("preposition"))
    if "phrase" in rows.columns:
        columns.append(pl.col("phrase"))
    return Collocations(rows.select(columns))
