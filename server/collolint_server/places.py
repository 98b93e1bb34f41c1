"""What the disk says about a document: its settings, and whether it is excluded or gone.

The server looks for itself: not every editor watches files, and few do outside a workspace.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from collolint.errors import CollolintError
from collolint.settings import Settings
from collolint.settings.files import (
    LEARNED_FILE_NAME,
    SETTINGS_FILE_NAMES,
    is_excluded,
    settings_for,
    user_settings_file,
)

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True)
class Setup:
    """Documents with equal setups can share a checker."""

    settings: Settings = field(default_factory=Settings)
    model_stamps: tuple[Stamp, ...] = ()
    fault: str = ""  # Why the defaults stand in for the user's settings.


class Place:
    """A file, which a notebook's cells share, or the place of all buffers that have none."""

    def __init__(self, path: Path | None, root: Path | None) -> None:
        self.path = path
        self.was_saved = False
        self.read(root)

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else self.root or Path(os.sep).absolute()

    @property
    def is_deleted(self) -> bool:
        return self.was_saved and not self._exists

    def read(self, root: Path | None) -> None:
        """`root` is the workspace folder that the document belongs to."""
        self.root = root
        self._exists = self._is_on_disk()
        self.was_saved |= self._exists
        names = (*SETTINGS_FILE_NAMES, LEARNED_FILE_NAME)
        files = (folder / name for folder in (self.folder, *self.folder.parents) for name in names)
        # Stamped first, so that a change made while we read is seen next time.
        stamps = _stamps((user_settings_file(), *files))
        try:
            settings, _ = settings_for(self.folder)
            self.is_excluded = self.path is not None and is_excluded(self.path)
            models = _stamps(filter(None, (*settings.models, settings.learned)))
            self.setup = Setup(settings, tuple(models.values()))
        except (CollolintError, OSError, ValueError) as error:
            self.setup, self.is_excluded, models = Setup(fault=str(error)), False, {}
        self._stamps = models | stamps

    def is_stale(self) -> bool:
        # A fault, such as a missing model, can be mended in a file that we do not know of.
        return (
            bool(self.setup.fault)
            or self._exists != self._is_on_disk()
            or self._stamps != _stamps(self._stamps)
        )

    def _is_on_disk(self) -> bool:
        return self.path is not None and _stamp(self.path) is not None


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
