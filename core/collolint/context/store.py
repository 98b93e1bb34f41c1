"""Keep converted models in the user's cache folder."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

import xxhash
from filelock import FileLock

from collolint.cache import cache_folder
from collolint.context.source import Source
from collolint.errors import CollolintError, ModelError
from collolint.model.arrayfile import ArrayFile, open_arrays, write_arrays
from collolint.progress import Progress

KIND = "context model 1"  # Raise the number when conversion changes.


def converted_model(source: Source, progress: Progress) -> ArrayFile:
    """Return the stored model. Convert it first if it is absent, stale or damaged."""
    folder = cache_folder("context-models")
    path = folder / f"{xxhash.xxh3_64_hexdigest(os.fsencode(source.name))}.model"
    version = source.version()
    if stored := _read(path, version):
        return stored
    progress(f"Preparing {source.name}", 0)
    with ExitStack() as lock:
        with suppress(OSError):  # The lock only saves work: the file is replaced in one step.
            folder.mkdir(parents=True, exist_ok=True)
            lock.enter_context(FileLock(path.with_suffix(".lock")))
            for draft in folder.glob(f".{path.name}.*"):  # Left by a process that was killed.
                draft.unlink()
        return _read(path, version) or _convert(source, version, path, progress)


def _read(path: Path, version: str) -> ArrayFile | None:
    with suppress(ModelError), open_arrays(path, KIND) as stored:
        if stored.metadata["version"] == version:
            return stored
    return None


def _convert(source: Source, version: str, path: Path, progress: Progress) -> ArrayFile:
    from collolint.context.conversion import convert  # Its imports are slow, and needed once.

    arrays, digest = convert(source, progress), xxhash.xxh3_64()
    for array in arrays.values():
        digest.update(array.data)
    metadata = {"name": source.name, "version": version, "digest": digest.hexdigest()}
    with suppress(CollolintError, OSError):  # A full or read-only cache only costs time.
        write_arrays(path, KIND, arrays, metadata)
    return ArrayFile(metadata, arrays, digest.intdigest())
