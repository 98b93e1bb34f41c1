"""Choose files by patterns in the syntax of .gitignore. Paths are absolute."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True)
class Patterns:
    lines: tuple[str, ...]
    root: Path

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """Return True for a match, False for a match with a `!` pattern, and None for neither."""
        if not self.lines or path == self.root:
            return None
        relative = "/".join(path.parts[len(self.root.parts) :])
        return self._spec.check_file(relative + "/" * is_folder).include

    def spell_out(self, name: str) -> bool:
        """Say whether a pattern names this file or its suffix, not just a folder that holds it."""
        names = (line.rpartition("/")[2] for line in self.lines)
        return any(fnmatchcase(name, last) for last in names if not last.endswith("*"))

    @cached_property
    def _spec(self) -> "GitIgnoreSpec":
        try:
            return _compile(*self.lines)
        except ValueError:  # Git passes over a pattern that it cannot read.
            return _compile(*filter(is_valid, self.lines))


@dataclass(frozen=True)
class Selection:
    include: Patterns
    excludes: tuple[Patterns, ...]

    def admits(self, path: Path, is_folder: bool = False) -> bool:
        if any(exclude.match(path, is_folder) for exclude in self.excludes):
            return False
        return is_folder or not self.include.lines or bool(self.include.match(path))


def is_valid(pattern: str) -> bool:
    try:
        _compile(pattern)
    except ValueError:
        return False
    return True


def _compile(*lines: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines, backend="simple")
    except re.error as error:
        raise ValueError(error) from error
