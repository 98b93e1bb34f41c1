"""Cut a corpus into shards and have them counted, skipping those that an earlier run finished."""

import itertools
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import TypeAlias

import xxhash

from collolint.analysis.analyser import batches
from collolint.analysis.characters import fold
from collolint.documents import decode, read_bytes
from collolint.errors import CollolintError
from collolint.model.bundle import english_analyser
from collolint_extractor import unspaced
from collolint_extractor.corpus import Corpus
from collolint_extractor.counting import WIDEST_WINDOW, Counting, count_shard
from collolint_extractor.resources import Resources
from collolint_extractor.shards import Shard, ShardStore
from collolint_extractor.workers import open_workers

SHARD_CHARACTERS = 2_000_000
PENDING_SHARD_BYTES = 20 << 20  # Its text on the way out and its counts on the way back.

Stopwords: TypeAlias = str | os.PathLike[str] | Iterable[str]
"""A file of words, or the words themselves."""


def count_corpus(
    corpus: Corpus,
    store: ShardStore,
    resources: Resources,
    *,
    forms: bool,
    segment: bool | None,
    stopwords: Stopwords,
    window: int,
    keeps_text: bool,
) -> Counting:
    """Fill the store, and return how the corpus was counted."""
    if not 1 <= window <= WIDEST_WINDOW:
        raise CollolintError(f"the window must be from 1 to {WIDEST_WINDOW} words")
    stop_list = _read_stopwords(stopwords)
    head, texts = _peek(_shard_texts(corpus.texts()), 2)
    if segment is None:
        segment = unspaced.is_unspaced("".join(head))
    if stop_list and not (forms or segment):
        raise CollolintError("stop words apply only with --forms: the tagger needs no list of them")
    if segment and head:
        resources.progress("Learning the words of text without spaces", None)
        texts = unspaced.segmented(texts)
    analyser = None if forms or segment else english_analyser().checksum
    counting = Counting(analyser, window, stop_list, keeps_text)

    pending: deque[tuple[str, Shard | Future[Shard]]] = deque()

    def collect() -> None:
        name, job = pending.popleft()
        store.add(name, job if isinstance(job, Shard) else job.result(), isinstance(job, Shard))
        resources.progress(f"Counted {store.words:,} words", corpus.share_read or None)

    # NumPy frees the interpreter's lock while it counts forms, but seldom while it parses.
    with open_workers(resources, wants_processes=counting.is_typed and len(head) > 1) as workers:
        for text in texts:
            name = _shard_name(text, counting)
            job = store.finished(name) or workers.executor.submit(count_shard, text, counting)
            pending.append((name, job))
            room = resources.working_bytes // PENDING_SHARD_BYTES
            while len(pending) > max(1, min(2 * workers.size(), room)):
                collect()
        while pending:
            collect()
    if not store.words:
        raise CollolintError("the corpus is empty: it holds no words")
    return counting


def _read_stopwords(stopwords: Stopwords) -> tuple[str, ...]:
    if isinstance(stopwords, str | os.PathLike):
        stopwords = decode(read_bytes(Path(stopwords)), str(stopwords)).split()
    return tuple(sorted(set(map(fold, stopwords)) - {""}))


def _peek(items: Iterator[str], count: int) -> tuple[list[str], Iterator[str]]:
    head = list(itertools.islice(items, count))
    return head, itertools.chain(head, items)


def _shard_texts(texts: Iterable[str]) -> Iterator[str]:
    parts, characters = [], 0
    for text in texts:
        for _, part in batches(text):
            parts.append(part)
            characters += len(part)
            if characters >= SHARD_CHARACTERS:
                yield "".join(parts)
                parts, characters = [], 0
    if parts:
        yield "".join(parts)


def _shard_name(text: str, counting: Counting) -> str:
    """Name a shard after what it is made from, so that a changed corpus is counted afresh."""
    digest = xxhash.xxh3_128(repr(counting).encode())
    digest.update(text.encode(errors="surrogatepass"))
    return f"{digest.hexdigest()}.shard"
