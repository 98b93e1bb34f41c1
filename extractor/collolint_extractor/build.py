"""Build a pair model from a corpus."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.arrays import Floats, Ints
from collolint.errors import CollolintError
from collolint.model.arrayfile import arrays_of, as_section, write_arrays
from collolint.model.bundle import english_analyser
from collolint.model.collocations import joint_counts, log_dice, typicality
from collolint.model.pairs import KIND, LINKS, AnyRelation, Table, Untyped
from collolint.model.phrases import GAP, Phrases, full
from collolint.model.smadja import DISTANCES, WINDOW
from collolint.model.words import Words
from collolint_extractor.corpus import Corpus, Inputs
from collolint_extractor.merging import tally
from collolint_extractor.packing import empty_table, is_model_file, pack, renumbered, table_arrays
from collolint_extractor.phrasing import Targets, usual_phrases
from collolint_extractor.resources import Resources
from collolint_extractor.sharding import Stopwords, count_corpus
from collolint_extractor.shards import ShardStore

PHRASE_BYTES = 1_450_000
PHRASE_INDEX_BYTES = 8  # Beside its letters: the pair's index and an offset.
PHRASE_CANDIDATES = 150_000
PHRASE_FLOOR = 5  # In fewer occurrences, any neighbour looks steady.
PHRASE_SAMPLE = 100
LISTED_SOURCES = 1000
_DANGLING_ARTICLE = re.compile(" (the|an?)$")


@dataclass(frozen=True)
class Built:
    """What a build did."""

    path: Path
    words: int
    pairs: int
    is_typed: bool
    shards: int
    resumed_shards: int


def build_model(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    floor: int = 2,
    known_only: bool = False,
    forms: bool = False,
    segment: bool | None = None,
    stopwords: Stopwords = (),
    field: str = "text",
    resources: Resources | None = None,
) -> Built:
    """Count a corpus into a model file. Run again, an interrupted build goes on where it was.

    floor: drop the pairs that occur less often.
    known_only: keep only the words of the English lexicon.
    forms: count untyped pairs of words as written, leaving out `stopwords`.
    segment: whether the text lacks spaces, which implies `forms`. By default the text tells.
    field: where the text is in JSON Lines and Parquet.
    """
    output, resources = Path(output), resources or Resources()
    if floor < 1:
        raise CollolintError("the floor must be at least 1")
    corpus = Corpus(inputs, field=field, warn=resources.warn)
    _refuse_other_files(output)
    with _work_folder(output, resources) as folder:
        store = ShardStore(folder, held_bytes=0)
        counting = count_corpus(
            corpus,
            store,
            resources,
            forms=forms,
            segment=segment,
            stopwords=stopwords,
            window=WINDOW,
            keeps_text=True,
        )
        only = english_analyser().lexicon.words.sorted_keys if known_only else None
        words, tables, totals = _merge(store, counting.relations, floor, only, resources)
        pairs = sum(len(table.columns) for table in tables.values())
        if not pairs:
            shutil.rmtree(folder)
            raise CollolintError(
                f"no pair occurs {floor} times in the corpus's {store.words:,} words;"
                " use more text or a lower --floor"
            )
        tables = _with_phrases(store, words, tables, resources)
        arrays = as_section("words", arrays_of(words))
        for relation, table in (dict.fromkeys(Relation, empty_table()) | tables).items():
            arrays |= as_section(relation.label, table_arrays(table))
        metadata = {
            "sources": corpus.names[:LISTED_SOURCES],
            "files": len(corpus.names),
            "words": store.words,
            "tokens": store.tokens,
            "floor": floor,
            "pairs": {relation.label: totals.get(relation, 0) for relation in Relation},
        }
        write_arrays(output, KIND, arrays, metadata)
    return Built(output, store.words, pairs, counting.is_typed, len(store), store.resumed)


def _refuse_other_files(output: Path) -> None:
    """Keep a slip such as `-o corpus.txt` from costing the user a file."""
    is_empty = output.is_file() and not output.stat().st_size
    if output.exists() and not (is_empty or is_model_file(output)):
        raise CollolintError(f"{output}: exists and is not a model, so it is not replaced")


@contextmanager
def _work_folder(output: Path, resources: Resources) -> Iterator[Path]:
    """Yield the folder for the shards. It outlives a failure if it holds any."""
    folder = Path(resources.work_folder or output.parent, f".{output.name[:100]}.shards")
    if not os.access(output.parent, os.W_OK):
        cause = "is read-only" if output.parent.exists() else "does not exist"
        raise CollolintError(f"{output}: cannot write: the folder {cause}")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise CollolintError(f"{folder.parent}: cannot write: {error.strerror}") from error
    try:
        yield folder
    except BaseException as error:
        note = f"the next run will resume from the shards in {folder}"
        if not any(folder.glob("*.shard")):
            shutil.rmtree(folder, ignore_errors=True)
        elif isinstance(error, CollolintError):
            raise CollolintError(f"{error}; {note}") from error
        else:
            resources.warn(note)
        raise
    shutil.rmtree(folder)


def _merge(
    store: ShardStore,
    relations: list[AnyRelation],
    floor: int,
    only: Ints | None,
    resources: Resources,
) -> tuple[Words, dict[AnyRelation, Table], dict[AnyRelation, int]]:
    # Each relation is packed at once, with words of its own, because tallies are large.
    packed, totals = {}, {}
    for number, relation in enumerate(relations):
        resources.progress("Merging the counts", number / len(relations))
        counts = tally(store, relation, WINDOW, floor, resources, only)
        keys = np.concatenate([counts.first.keys, counts.second.keys])
        own_words = Words.of(sorted(store.vocabulary(keys).spellings))
        packed[relation], totals[relation] = (pack(counts, own_words), own_words), counts.total
        del counts, keys
    words = Words.of(sorted({word for _, own in packed.values() for word in own.spellings()[1:]}))
    tables = {
        relation: renumbered(table, words.ids_of_keys(own.keys))
        for relation, (table, own) in packed.items()
    }
    return words, tables, totals


def _with_phrases(
    store: ShardStore, words: Words, tables: dict[AnyRelation, Table], resources: Resources
) -> dict[AnyRelation, Table]:
    """Give the most typical pairs their phrases, until these fill their share of the file."""
    found = [_candidates(relation, table, words) for relation, table in tables.items()]
    score, index, *columns = map(np.concatenate, zip(*found, strict=True))
    best = np.argsort(-score, kind="stable")[:PHRASE_CANDIDATES]
    targets = Targets(*columns)[best]
    phrases = usual_phrases(store, targets, PHRASE_SAMPLE, resources)
    sizes = np.array([len(lemma.split()) for lemma in words.spellings()])
    first, second = words.ids_of_keys(targets.first), words.ids_of_keys(targets.second)
    bare_words = sizes[first] + sizes[second] + (targets.link > 0)
    chosen: dict[int, dict[int, str]] = {relation: {} for relation in tables}
    room = PHRASE_BYTES
    for at, grown in enumerate(phrases):
        phrase = grown if Untyped.NEARBY in tables else _DANGLING_ARTICLE.sub("", grown)
        if len(set(full(phrase).split()) - {GAP}) > bare_words[at]:
            room -= len(phrase.encode()) + PHRASE_INDEX_BYTES
            if room < 0:
                break
            chosen[int(targets.relation[at])][int(index[best[at]])] = phrase
    return {r: replace(table, phrases=Phrases.of(chosen[r])) for r, table in tables.items()}


def _candidates(relation: AnyRelation, table: Table, words: Words) -> tuple[Floats, ...]:
    """Return the scores and indices of a table's most typical pairs, then their `Targets`."""
    index = np.flatnonzero(table.histogram_totals[table.histogram_ids] >= PHRASE_FLOOR)
    score = typicality(joint_counts(table, relation, index), log_dice(table, relation, index))
    best = np.argsort(-score, kind="stable")[:PHRASE_CANDIDATES]
    best = best[table.histograms(index[best]).max(axis=1) >= PHRASE_FLOOR]
    rows, columns = table.members(index[best])
    first, link = np.divmod(table.firsts.keys[rows].astype(int), LINKS)
    second = table.seconds.keys[columns].astype(int) // LINKS
    histograms = table.histograms(index[best])
    distance, count = np.array(DISTANCES)[histograms.argmax(axis=1)], histograms.max(axis=1)
    members = words.keys[first], words.keys[second], link.astype(np.uint8)
    return score[best], index[best], np.full(len(best), relation), *members, distance, count
