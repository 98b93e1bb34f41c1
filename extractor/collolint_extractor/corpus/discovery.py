"""Turn the paths, folders and globs that name a corpus into a list of files."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from collolint.documents import is_checkable
from collolint.errors import CollolintError

STANDARD_INPUT = Path("-")
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zstd")
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")
PARQUET_SUFFIX = ".parquet"
_BARE_NAME = re.compile(r"[!-~]{1,255}")


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # What a model records: the file's name, or its place in the folder that was given.
    was_named: bool

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.is_file() else 0

    @property
    def inner_path(self) -> Path:
        """The path that tells the format, without the suffix of a compression."""
        is_compressed = self.path.suffix.lower() in COMPRESSED_SUFFIXES
        return self.path.with_suffix("") if is_compressed else self.path


def are_paths(items: Sequence[object]) -> bool:
    """Tell paths from texts. Lone words have no pairs, so they are taken for paths."""
    if not items or not all(isinstance(item, str | os.PathLike) for item in items):
        return False
    first = str(items[0])
    if not isinstance(items[0], str) or (os.path.exists(first) and first.strip("./")):  # noqa: PTH110
        return True
    return all(_BARE_NAME.fullmatch(str(item)) for item in items)


def find_sources(paths: Iterable[Path], warn: Callable[[str], object]) -> list[Source]:
    """List each file once, in an order that does not depend on the file system."""
    sources: dict[str, Source] = {}
    for path in paths:
        for source in _sources_at(path, warn):
            sources.setdefault(os.path.realpath(source.path), source)
    return list(sources.values())


def _sources_at(path: Path, warn: Callable[[str], object]) -> Iterator[Source]:
    if path == STANDARD_INPUT:
        yield Source(path, "standard input", was_named=True)
    elif path.is_dir():
        yield from _folder_sources(path, warn)
    elif path.exists():
        yield Source(path, path.name, was_named=True)
    elif matches := sorted(glob.glob(str(path.expanduser()), recursive=True)):  # noqa: PTH207
        for match in map(Path, matches):
            if match.is_dir():
                yield from _folder_sources(match, warn)
            else:
                yield Source(match, match.name, was_named=False)
    else:
        raise CollolintError(f"{path}: no such file or folder")


def _folder_sources(root: Path, warn: Callable[[str], object]) -> Iterator[Source]:
    def refused(error: OSError) -> None:
        warn(f"skipped {error.filename}: {error.strerror}")

    for folder, folders, files in os.walk(root, onerror=refused):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for link in filter(Path.is_symlink, (Path(folder, name) for name in folders)):
            warn(f"skipped {link}: a link to a folder; name it to read it")
        for path in (Path(folder, name) for name in sorted(files) if not name.startswith(".")):
            source = Source(path, path.relative_to(root).as_posix(), was_named=False)
            suffix = source.inner_path.suffix.lower()
            if not path.is_file():
                warn(f"skipped {path}: not a regular file")
            elif suffix in ("", *JSON_LINES_SUFFIXES, PARQUET_SUFFIX) or is_checkable(
                source.inner_path
            ):
                yield source
            else:
                warn(f"skipped {path}: unknown kind of file; name it to read it as plain text")
