"""Files as people save them, and the texts inside them."""

from pathlib import Path

from collolint.documents.document import Document, Part
from collolint.documents.encoding import decode
from collolint.documents.plain import PlainDocument
from collolint.errors import CollolintError
from collolint.formats import format_for_path

__all__ = [
    "Document",
    "Part",
    "decode",
    "is_checkable",
    "read_bytes",
    "read_document",
    "size_limit",
]

_MEGABYTE = 1_000_000
_CONTAINERS = (".ipynb", ".docx")


def is_checkable(path: Path) -> bool:
    """Whether a walk of a folder takes this file. It leaves Word's locks and minified code."""
    if path.name.startswith("~$") or path.name.endswith(".min.js"):
        return False
    return path.suffix.lower() in _CONTAINERS or format_for_path(path) is not None


def size_limit(path: Path) -> int:
    """Return the most bytes that are read. Notebooks and Word documents hold pictures too."""
    return (100 if path.suffix.lower() in _CONTAINERS else 20) * _MEGABYTE


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size to go by.
            size = path.stat().st_size
            _refuse_oversize(size, path)
            data = file.read() if size else file.read(size_limit(path) + 1)
    except OSError as error:
        raise CollolintError(f"{path}: cannot read: {error.strerror or error}") from error
    _refuse_oversize(len(data), path)
    return data


def read_document(data: bytes, path: Path) -> Document:
    """Read a file by its name. One of an unknown kind is plain text."""
    _refuse_oversize(len(data), path)
    match path.suffix.lower():
        case ".ipynb":
            from collolint.documents.notebook import Notebook

            return Notebook(data, str(path))
        case ".docx":
            from collolint.documents.word import WordDocument

            return WordDocument(data, str(path))
    return PlainDocument(data, str(path), format_for_path(path) or "text")


def _refuse_oversize(size: int, path: Path) -> None:
    if size > (limit := size_limit(path)):
        raise CollolintError(f"{path}: the file is over the limit of {limit // _MEGABYTE} MB")
