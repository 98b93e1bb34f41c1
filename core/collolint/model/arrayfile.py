"""The container of every model file: named arrays, memory-mapped, versioned and checksummed."""

import json
import math
import mmap
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from collolint.arrays import Array
from collolint.atomic import replacing
from collolint.errors import ModelError

FORMAT_VERSION = 1
MAGIC = b"COLLOLNT"
# Magic, format version, size of the JSON index, size of the file, checksum of all that follows.
PREAMBLE = struct.Struct("<8sIIQQ")
ALIGNMENT = 64


@dataclass(frozen=True)
class ArrayFile:
    metadata: dict[str, Any]
    arrays: dict[str, Array]
    checksum: int

    def section(self, name: str) -> dict[str, Array]:
        """Return the arrays called `name.something`, by their last names."""
        prefix = f"{name}."
        return {k.removeprefix(prefix): v for k, v in self.arrays.items() if k.startswith(prefix)}


def as_section(name: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {f"{name}.{key}": value for key, value in arrays.items()}


def arrays_of(record: Any) -> dict[str, Array]:
    """Return the fields of a dataclass that are arrays."""
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}


def write_arrays(
    path: Path, kind: str, arrays: Mapping[str, Array], metadata: Mapping[str, Any] | None = None
) -> None:
    layout, parts, offset = {}, list[Any](), 0
    for name, array in arrays.items():
        stored = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
        layout[name] = {"type": stored.dtype.str, "shape": stored.shape, "offset": offset}
        padding = bytes(-stored.nbytes % ALIGNMENT)
        parts += [stored.reshape(-1).view(np.uint8), padding]
        offset += stored.nbytes + len(padding)
    index = json.dumps({"kind": kind, "metadata": metadata or {}, "arrays": layout}).encode()
    index += b" " * (-(PREAMBLE.size + len(index)) % ALIGNMENT)
    checksum = xxhash.xxh3_64(index)
    for part in parts:
        checksum.update(part)
    size = PREAMBLE.size + len(index) + offset
    with replacing(path) as file:
        file.write(PREAMBLE.pack(MAGIC, FORMAT_VERSION, len(index), size, checksum.intdigest()))
        file.writelines([index, *parts])


@contextmanager
def open_arrays(path: Path, kind: str) -> Iterator[ArrayFile]:
    """Map a model file. A part that the caller finds missing or misshapen becomes a ModelError."""
    data, index_size, checksum = _map(path)
    start = PREAMBLE.size + index_size
    try:
        index = json.loads(data[PREAMBLE.size : start])
        if index["kind"] != kind:
            raise ModelError(f"{path}: holds {index['kind']!r}, where {kind!r} is needed")
        arrays = {name: _view(data, start, entry) for name, entry in index["arrays"].items()}
        yield ArrayFile(index["metadata"], arrays, checksum)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ModelError(f"{path}: the model is damaged (bad contents: {error})") from error


def _map(path: Path) -> tuple[mmap.mmap, int, int]:
    try:
        with path.open("rb") as file:
            preamble = file.read(PREAMBLE.size)
            if not preamble.startswith(MAGIC):
                raise ModelError(f"{path}: not a collolint model")
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise ModelError(f"{path}: cannot read the model: {error.strerror}") from error
    if len(preamble) < PREAMBLE.size:
        raise ModelError(f"{path}: the model is truncated")
    _, version, index_size, size, checksum = PREAMBLE.unpack(preamble)
    if version != FORMAT_VERSION:
        raise ModelError(
            f"{path}: the model has format {version}, and this release reads {FORMAT_VERSION}"
        )
    if len(data) < size:
        raise ModelError(f"{path}: the model is truncated ({len(data):,} of {size:,} bytes)")
    is_whole = len(data) == size and index_size % ALIGNMENT == -PREAMBLE.size % ALIGNMENT
    if not is_whole or xxhash.xxh3_64_intdigest(memoryview(data)[PREAMBLE.size :]) != checksum:
        raise ModelError(f"{path}: the model is damaged (wrong checksum)")
    return data, index_size, checksum


def _view(data: mmap.mmap, start: int, entry: dict[str, Any]) -> Array:
    if entry["type"] not in ("|b1", "|i1", "|u1", "<u2", "<u4", "<u8", "<i4", "<i8", "<f2", "<f4"):
        raise ValueError(f"array type {entry['type']!r}")
    size = math.prod(map(int, entry["shape"]))
    return np.frombuffer(data, entry["type"], size, start + entry["offset"]).reshape(entry["shape"])
