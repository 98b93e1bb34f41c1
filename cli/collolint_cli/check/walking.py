"""Find the files to check in a folder."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from collolint.documents import is_checkable
from collolint.errors import CollolintError
from collolint.settings import Settings
from collolint.settings.files import (
    LEARNED_FILE_NAME,
    SETTINGS_FILE_NAMES,
    absolute,
    repository_of,
    selection_for,
    settings_for,
)
from collolint.settings.patterns import Patterns, Selection

OTHER_TOOLS_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".ipynb_checkpoints", ".nox", ".tox", "node_modules"}
)
VIRTUAL_ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
PROJECT_MARKS = frozenset({*SETTINGS_FILE_NAMES, LEARNED_FILE_NAME, ".git"})
# Word, macOS and Emacs leave these beside a document, with the same suffix.
SIDE_FILE_PREFIXES = ("~$", "._", ".#")

OnProblem = Callable[[Path, str], None]


@dataclass(frozen=True)
class Scope:
    """The rules in force in one folder."""

    settings: Settings
    selection: Selection
    ignores: tuple[Patterns, ...]  # From .gitignore files, the innermost first.

    def admits(self, path: Path, is_folder: bool) -> bool:
        if not (is_folder or (is_document(path, self.selection) and self.selection.includes(path))):
            return False
        if any(patterns.match(path, is_folder) for patterns in self.selection.excludes):
            return False
        verdicts = (patterns.match(path, is_folder) for patterns in self.ignores)
        return not next((verdict for verdict in verdicts if verdict is not None), False)


def walk(start: Path, on_problem: OnProblem) -> Iterator[tuple[Path, Settings]]:
    """Yield each file with its settings. `start` itself is walked even if a pattern excludes it."""
    top = absolute(start)
    repository = repository_of(top)
    boundary = Path(os.path.realpath(repository or top))
    pending: list[tuple[Path, Scope | None]] = [(start, None)]
    while pending:
        folder, outer = pending.pop()
        full = absolute(folder)
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
            if outer and not VIRTUAL_ENVIRONMENT_MARKS.isdisjoint(entries):
                continue
            if outer and PROJECT_MARKS.isdisjoint(entries):
                scope = outer
            else:
                ignores = outer.ignores if outer else _ignores_above(top, repository)
                scope = Scope(settings_for(full)[0], selection_for(full), ignores)
            if ".git" in entries or ".gitignore" in entries:
                scope = replace(scope, ignores=_ignores_in(full, scope.ignores))
        except OSError as error:
            on_problem(folder, f"{folder}: cannot read: {error.strerror}")
            continue
        except CollolintError as error:
            on_problem(folder, str(error))
            continue
        for name, entry in entries.items():
            if entry.is_dir(follow_symlinks=False):
                if name not in OTHER_TOOLS_FOLDERS and scope.admits(full / name, is_folder=True):
                    pending.append((folder / name, scope))
            elif scope.admits(full / name, is_folder=False) and _is_own_file(entry, boundary):
                yield folder / name, scope.settings


def is_document(path: Path, selection: Selection) -> bool:
    is_known = is_checkable(path) or selection.include.spell_out(path.name)
    return is_known and not path.name.startswith(SIDE_FILE_PREFIXES)


def _is_own_file(entry: os.DirEntry[str], boundary: Path) -> bool:
    """A link must not lead `--fix` out of the repository. A broken one is kept, to be reported."""
    if not entry.is_symlink():
        return entry.is_file()
    try:
        target = Path(os.path.realpath(entry, strict=True))
    except OSError:
        return True
    return target.is_relative_to(boundary) and target.is_file()


def _ignores_above(top: Path, repository: Path | None) -> tuple[Patterns, ...]:
    ignores: tuple[Patterns, ...] = ()
    for folder in reversed(top.parents):
        if folder.is_relative_to(repository or Path.cwd()):
            ignores = _ignores_in(folder, ignores)
    return ignores


def _ignores_in(folder: Path, outer: tuple[Patterns, ...]) -> tuple[Patterns, ...]:
    if (folder / ".git").exists():
        outer = _read_ignores(folder / ".git/info/exclude", folder)
    return _read_ignores(folder / ".gitignore", folder) + outer


def _read_ignores(file: Path, root: Path) -> tuple[Patterns, ...]:
    if not file.is_file():
        return ()
    lines = file.read_text("utf-8-sig", "surrogateescape").split("\n")
    patterns = tuple(line for line in lines if line and not line.startswith("#"))
    return (Patterns(patterns, root),) if patterns else ()
