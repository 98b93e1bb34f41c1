"""Where shards are counted: on this machine's threads or processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from collolint.errors import CollolintError, missing_extra
from collolint_extractor.resources import Resources

CLUSTER_SECONDS = 10  # To wait for the scheduler to answer.


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]  # A cluster may grow or shrink during a run.


def open_workers(resources: Resources, wants_processes: bool) -> AbstractContextManager[Workers]:
    if resources.scheduler:
        return _cluster(resources.scheduler, resources)
    if wants_processes and resources.workers > 1:
        return _processes(resources.workers)
    return _threads(resources.workers)


@contextmanager
def _threads(size: int) -> Iterator[Workers]:
    executor = ThreadPoolExecutor(size)
    try:
        yield Workers(executor, lambda: size)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _processes(size: int) -> Iterator[Workers]:
    # Unlike the standard pool, loky works from a notebook or a script with no `__main__` guard.
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(
        size, initializer=_follow, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    try:
        yield Workers(executor, lambda: size)
    except BrokenExecutor as error:
        raise CollolintError("a worker was killed, perhaps for lack of memory") from error
    finally:
        executor.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl+C to the parent, and end this worker if the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str, resources: Resources) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError as error:
        raise missing_extra("--scheduler", "dask") from error
    try:
        distributed.comm.get_address_host_port(address)  # Client would hang on a malformed one.
        client = distributed.Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CollolintError(f"{address}: cannot reach the Dask scheduler: {error}") from error
    with client:
        if not client.nthreads():
            resources.warn(f"{address} has no workers yet; waiting for one")
        try:
            yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise CollolintError(f"{address}: the cluster stopped or lost a shard") from error
