"""Replace a file in one step, so that a crash or a full disk leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from collolint.errors import CollolintError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` on success. Links and permissions stay."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                _copy_access(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise CollolintError(f"{path}: cannot write: {error.strerror or error}") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _copy_access(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        status = old.stat()
        # Otherwise a fix run as root, as in a container, would take the file from its owner.
        for owner in (status.st_uid, -1):
            with suppress(OSError):
                os.chown(new, owner, status.st_gid)
    shutil.copymode(old, new)
