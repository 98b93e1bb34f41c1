"""A cache of JSON values in the user's cache folder. A fault in it only ever costs time."""

import json
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import diskcache
import platformdirs
import xxhash

SIZE_LIMIT = 256 * 2**20
LOCK_SECONDS = 1
CHECKSUM_SIZE = 8


class InlineDisk(diskcache.Disk):  # type: ignore[misc]
    """Keeps bytes in the database itself. The stock class unpickles what a row tells it to."""

    def store(self, value: bytes, read: bool, key: object = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: object, read: bool) -> object:
        return value

    def get(self, key: object, raw: bool) -> object:
        return key

    def remove(self, file_path: str) -> None:
        """There are no files, whatever a damaged row says."""


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._store: diskcache.Cache | None = None
        with self._surviving_faults():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the user's text.
            self._store = diskcache.Cache(folder, LOCK_SECONDS, InlineDisk, size_limit=SIZE_LIMIT)

    def get(self, key: str) -> Any:
        """Return the value, or None if it is absent or damaged."""
        with self._surviving_faults():
            if self._store is not None and (stored := self._store.get(key)):
                checksum, data = stored[:CHECKSUM_SIZE], stored[CHECKSUM_SIZE:]
                if checksum == _checksum(key, data):
                    return json.loads(data)
        return None

    def set(self, key: str, value: Any) -> None:
        self.update({key: value})

    def update(self, values: Mapping[str, Any]) -> None:
        """Set many values in one transaction."""
        encoded = {key: json.dumps(value).encode() for key, value in values.items()}
        with self._surviving_faults():
            if (store := self._store) is not None and encoded:
                with store.transact():
                    for key, data in encoded.items():
                        store.set(key, _checksum(key, data) + data)

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except diskcache.Timeout:
            pass  # Another process is writing.
        except Exception as error:  # Damaged rows make diskcache raise almost anything.
            self._store = None
            if not _is_passing(error):
                shutil.rmtree(self._folder, ignore_errors=True)  # The next run starts afresh.


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("collolint", appauthor=False) / name


def open_cache(name: str) -> Cache:
    return Cache(cache_folder(name))


def _checksum(key: str, data: bytes) -> bytes:
    return xxhash.xxh3_64_digest(key.encode(errors="surrogatepass") + data)


def _is_passing(error: Exception) -> bool:
    """Tell a lock, a full disk or a missing permission from damage."""
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR
    return isinstance(error, OSError)
