"""What a document's URI says about it."""

from pathlib import Path
from urllib.parse import unquote

from pygls.uris import to_fs_path, uri_scheme

# Other schemes, such as git: and fugitive:, show an old or read-only copy of a document.
_WRITTEN_SCHEMES = {"file", "untitled", "buffer", "inmemory", "vscode-notebook-cell", "vscode-vfs"}


def key_of(uri: str) -> str:
    """Return what all spellings of a URI share, such as those with `C:` and `c%3A`."""
    return to_fs_path(uri) or unquote(uri)


def path_of(uri: str) -> Path | None:
    path = Path(to_fs_path(uri) or "")
    return path if path.is_absolute() and path.name else None


def is_for_writing(uri: str) -> bool:
    return uri_scheme(uri) in _WRITTEN_SCHEMES
