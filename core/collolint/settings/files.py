"""Find the settings files that bear on a folder, and combine them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import platformdirs

from collolint.settings import Settings
from collolint.settings.patterns import Patterns, Selection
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
    return not selection_for(path.parent).admits(path)


def selection_for(folder: Path) -> Selection:
    """Return the nearest project's `include`, and the `exclude` of each one in the repository."""
    folder, top = absolute(folder), repository_of(folder)
    settings, root = settings_for(folder)
    anchor = Path(folder.anchor)
    include = Patterns(settings.include, root or anchor)
    excludes = [Patterns(settings.exclude, root or anchor)]
    while root and root not in (top, anchor):
        settings, root = settings_for(root.parent)
        if root and (top is None or root.is_relative_to(top)):
            excludes.append(Patterns(settings.exclude, root))
        else:
            break
    return Selection(include, tuple(excludes))


def repository_of(folder: Path) -> Path | None:
    return next((above for above in _upwards(folder) if os.path.lexists(above / ".git")), None)


def absolute(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a linked file in the project that links to it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _upwards(folder: Path) -> Iterator[Path]:
    folder = absolute(folder)
    yield folder
    yield from folder.parents


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises in a folder that is closed.)
