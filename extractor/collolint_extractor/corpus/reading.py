"""Stream one file of a corpus as masked text."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

from collolint.documents import decode, is_checkable, read_document, size_limit
from collolint.errors import CollolintError
from collolint.formats import format_for_path, mask_source
from collolint.formats.mask import BREAK, OPAQUE, SKIP
from collolint.settings import Settings
from collolint_extractor.corpus.discovery import (
    JSON_LINES_SUFFIXES,
    PARQUET_SUFFIX,
    STANDARD_INPUT,
    Source,
)

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PART_BYTES = 1 << 20
LARGEST_RECORD = 64_000_000  # A line of JSON is read whole.
PARQUET_ROWS = 1024
_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ\x00": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}


def mask_lines(text: str) -> str:
    """Mask plain text in which each line is a paragraph."""
    masked = text.replace(SKIP, " ").replace(OPAQUE, " ").replace("\r", BREAK).replace("\n", BREAK)
    return masked if masked.endswith(BREAK) else masked + BREAK


def read_source(source: Source, field: str) -> Iterator[tuple[str, int]]:
    """Yield masked text, each part with the number of the file's bytes that have been read."""
    try:
        if source.path.suffix.lower() == PARQUET_SUFFIX:
            yield from _parquet_texts(source, field)
            return
        is_piped = source.path == STANDARD_INPUT
        with nullcontext(sys.stdin.buffer) if is_piped else source.path.open("rb") as file:
            for masked in _masked_parts(_decompressed(file), source, field):
                yield masked, file.tell() if file.seekable() else 0
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error, zstd.ZstdError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CollolintError(f"{source.path}: cannot read: {cause}") from error


def _decompressed(file: Any) -> Any:
    start = file.peek(10)
    return next((read(file) for magic, read in _OPENERS.items() if start.startswith(magic)), file)


def _masked_parts(stream: Any, source: Source, field: str) -> Iterator[str]:
    path, name = source.inner_path, str(source.path)
    # Standard input has no suffix to go by.
    looks_like_json = not is_checkable(path) and stream.peek(2).startswith(b'{"')
    if path.suffix.lower() in JSON_LINES_SUFFIXES or looks_like_json:
        yield from _json_texts(stream, name, field)
    elif is_checkable(path) and format_for_path(path) != "text":
        for part in read_document(stream.read(size_limit(path) + 1), path).parts:
            yield mask_source(part.text, part.format_name, Settings()) + BREAK
    else:
        yield from map(mask_lines, _plain_texts(stream, name))


def _plain_texts(stream: Any, name: str) -> Iterator[str]:
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = io.TextIOWrapper(stream, "utf-16")
        while part := text.read(PART_BYTES):
            yield part + text.readline(PART_BYTES)
        return
    rest = b""
    while block := stream.read(PART_BYTES):
        data = rest + block
        end = _last_cut(data) if len(block) == PART_BYTES else len(data)
        rest = data[end:]
        yield decode(data[:end], name)
    if rest:
        yield decode(rest, name)


def _last_cut(data: bytes) -> int:
    """Return the end of the last line, or in one endless line that of a sentence or a character."""
    for separator in (b"\n", b"\r", b". ", "。".encode(), b" "):
        if (at := data.rfind(separator)) >= 0:
            return at + len(separator)
    return next((at for at in range(len(data) - 1, 0, -1) if data[at] >> 6 != 0b10), len(data))


def _json_texts(stream: Any, name: str, field: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: stream.readline(LARGEST_RECORD + 1), b""), 1):
        if line.isspace():
            continue
        where = f"{name}: line {number}"
        if len(line) > LARGEST_RECORD:
            raise CollolintError(f"{where} is over the limit of {LARGEST_RECORD // 10**6} MB")
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise CollolintError(f"{where} is not a whole JSON record ({error})") from error
        if not isinstance(record, dict) or field not in record:
            raise _no_field(where, field, list(record) if isinstance(record, dict) else [])
        if not isinstance(record[field], str | None):
            raise CollolintError(f"{where}: the field {field!r} does not hold text")
        yield mask_lines(record[field] or "")


def _parquet_texts(source: Source, field: str) -> Iterator[tuple[str, int]]:
    import polars as pl

    try:
        table = pl.scan_parquet(source.path.absolute(), glob=False)
        schema = table.collect_schema()
        if field not in schema:
            raise _no_field(str(source.path), field, schema.names())
        if schema[field] not in (pl.String, pl.Categorical):
            raise CollolintError(f"{source.path}: the field {field!r} does not hold text")
        rows, done = table.select(pl.len()).collect().item(), 0
        for batch in table.select(field).collect_batches(chunk_size=PARQUET_ROWS):
            done += len(batch)
            for text in batch[field].drop_nulls():
                yield mask_lines(text), source.size * done // rows
    except pl.exceptions.PolarsError as error:
        cause = str(error).partition("\n")[0]
        raise CollolintError(f"{source.path}: cannot read: {cause}") from error


def _no_field(where: str, field: str, fields: list[str]) -> CollolintError:
    others = ", ".join(fields[:10]) or "none"
    return CollolintError(f"{where} has no field {field!r} (it has: {others}); choose with --field")
