"""Spread batches of small files, and pieces of large ones, over the cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from collolint.cores import usable_cores
from collolint.errors import CollolintError
from collolint.formats.mask import BREAK
from collolint.settings import Settings
from collolint_cli.check.judging import Job, Judge, Outcome, check_batch, checker_for, judge_here

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from collolint.findings import Finding

# Forked workers share the loaded models. Elsewhere each one starts Python afresh.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
LEAST_BYTES_A_WORKER = 100_000 if START_METHOD == "fork" else 1_000_000
BATCH_BYTES = 1_000_000

Item = TypeVar("Item")


def check_jobs(jobs: Sequence[Job], use_cache: bool) -> list[Outcome]:
    """Return an outcome for each job. The jobs have the same settings."""
    settings, total = jobs[0].source.settings, sum(len(job.data) for job in jobs)
    checker_for(settings, use_cache)
    judge = partial(judge_here, use_cache)
    # The context model is large, and uses every core by itself.
    workers = 1 if settings.context else min(usable_cores(), total // LEAST_BYTES_A_WORKER)
    if workers < 2:
        return [
            outcome
            for batch in _batches(jobs, BATCH_BYTES)
            for outcome in check_batch(judge, batch)
        ]
    rounds = total // (workers * BATCH_BYTES) + 1
    size = total // (workers * rounds) + 1
    large = max(size, total // (2 * workers))
    with _pool(workers) as pool:
        small = (job for job in jobs if len(job.data) <= large)
        batches = pool.map(partial(check_batch, judge), _batches(small, size))
        in_pieces = partial(_judge_in_pieces, pool, size, judge)
        alone = iter([check_batch(in_pieces, [job])[0] for job in jobs if len(job.data) > large])
        batched = (outcome for outcomes in batches for outcome in outcomes)
        return [next(alone if len(job.data) > large else batched) for job in jobs]


def in_groups(
    items: Iterable[Item], size: int, size_of: Callable[[Item], int]
) -> Iterator[list[Item]]:
    """Yield runs of items whose sizes add up to `size` or more, but for the last."""
    group, filled = [], 0
    for item in items:
        group.append(item)
        filled += size_of(item)
        if filled >= size:
            yield group
            group, filled = [], 0
    if group:
        yield group


def split_between_blocks(mask: str, size: int) -> Iterator[tuple[int, str]]:
    """Yield pieces of `size` characters or more, but for the last, each with its offset."""
    start = 0
    while start < len(mask):
        end = mask.find(BREAK, start + size) + 1 or len(mask)
        yield start, mask[start:end]
        start = end


def _judge_in_pieces(
    pool: "Executor", size: int, judge: Judge, settings: Settings, masks: Sequence[str]
) -> list[list["Finding"]]:
    pieces = (
        (number, offset, piece)
        for number, mask in enumerate(masks)
        for offset, piece in split_between_blocks(mask, size)
    )
    groups = list(in_groups(pieces, size, lambda piece: len(piece[2])))
    judged = pool.map(partial(judge, settings), [[p for *_, p in group] for group in groups])
    found: list[list[Finding]] = [[] for _ in masks]
    for group, findings_by_piece in zip(groups, judged, strict=True):
        for (number, offset, _), findings in zip(group, findings_by_piece, strict=True):
            found[number] += [finding.moved(offset) for finding in findings]
    return found


def _batches(jobs: Iterable[Job], size: int) -> Iterator[list[Job]]:
    return in_groups(jobs, size, lambda job: len(job.data))


@contextmanager
def _pool(workers: int) -> Iterator["Executor"]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context(START_METHOD), _follow_parent)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise CollolintError("a worker process died, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does: a worker would wait for work forever."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
