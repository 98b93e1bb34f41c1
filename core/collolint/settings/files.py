"""Find the settings files that bear on a folder, and combine them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import platformdirs

from collolint.settings import Settings, patterns
from collolint.settings.reading import PYPROJECT, read_fields, read_table

SETTINGS_FILE_NAMES = ("collolint.toml", PYPROJECT)
LEARNED_FILE_NAME = "collolint-learned.toml"


def user_settings_file() -> Path:
    return platformdirs.user_config_path("collolint", appauthor=False) / SETTINGS_FILE_NAMES[0]


def settings_file_for(folder: Path) -> Path | None:
    """Return the nearest project file that holds settings."""
    return next(filter(None, map(settings_file_in, _upwards(folder))), None)


def settings_file_in(folder: Path) -> Path | None:
    for file in (folder / name for name in SETTINGS_FILE_NAMES):
        if _is_file(file) and (file.name != PYPROJECT or read_table(file) is not None):
            return file
    return None


def settings_for(folder: Path) -> tuple[Settings, Path | None]:
    """Return the settings for the files in a folder, and their project's root.

    A project's lists add to the user's own, and its other values win.
    """
    own_file, project_file = user_settings_file(), settings_file_for(folder)
    fields = read_fields(own_file, is_trusted=True) if _is_file(own_file) else {}
    if project_file and project_file != own_file:
        for key, value in read_fields(project_file, is_trusted=False).items():
            fields[key] = fields.get(key, ()) + value if isinstance(value, tuple) else value
    learned = next(filter(_is_file, (f / LEARNED_FILE_NAME for f in _upwards(folder))), None)
    return replace(Settings(**fields), learned=learned), project_file and project_file.parent


def is_excluded(path: Path) -> bool:
    """Say whether `include` or `exclude` keeps a file from being checked."""
    path = absolute(path)
    settings, root = settings_for(path.parent)
    if not is_included(path, settings, root):
        return True
    # A project can exclude a folder that has settings of its own.
    while not patterns.match(settings.exclude, root or Path(path.anchor), path, is_folder=False):
        if root is None or root == root.parent or os.path.lexists(root / ".git"):
            return False
        settings, root = settings_for(root.parent)
    return True


def is_included(path: Path, settings: Settings, root: Path | None) -> bool:
    base = root or Path(path.anchor)
    return not settings.include or bool(patterns.match(settings.include, base, path, False))


def absolute(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a linked file in the project that links to it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _upwards(folder: Path) -> Iterator[Path]:
    folder = absolute(folder)
    yield folder
    yield from folder.parents


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises in a folder that is closed.)
