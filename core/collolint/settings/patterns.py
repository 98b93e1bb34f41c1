"""Choose files by patterns in the syntax of .gitignore. Paths are absolute."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

END = "\0"  # No file name holds this.


@dataclass(frozen=True)
class Patterns:
    lines: tuple[str, ...]
    root: Path

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """Judge the path itself, not its folders: False is for a `!` pattern, None for no match."""
        if not self.lines or path == self.root:
            return None
        relative = "/".join(path.parts[len(self.root.parts) :])
        return self._spec.check_file(f"{relative}/{END}{'d' if is_folder else 'f'}").include

    def verdicts(self, file: Path) -> list[bool]:
        """Return the matches of a file and of the folders that hold it, the innermost first."""
        folders = file.parents[: len(file.parts) - len(self.root.parts)] if self.lines else ()
        matches = [self.match(file), *(self.match(folder, is_folder=True) for folder in folders)]
        return [match for match in matches if match is not None]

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

    def includes(self, file: Path) -> bool:
        return not self.include.lines or self.include.verdicts(file)[:1] == [True]

    def admits(self, file: Path) -> bool:
        return self.includes(file) and not any(any(p.verdicts(file)) for p in self.excludes)


def is_valid(pattern: str) -> bool:
    try:
        _compile(pattern)
    except ValueError:
        return False
    return True


def _exact(line: str) -> str:
    """Mark where a pattern ends, or pathspec, unlike Git, lets `!docs` bring back all it holds."""
    negation, body = "!" * line.startswith("!"), line.removeprefix("!").rstrip(" ")
    if body.endswith("\\") and line.endswith(" "):
        body += " "
    kind, body = "d" if body.endswith("/") else "?", body.removesuffix("/")
    if not body or line.startswith("#"):
        return ""
    anywhere, below = "**/" * ("/" not in body), "/*" * body.endswith("/**")
    return f"{negation}{anywhere}{body}{below}/{END}{kind}"


def _compile(*lines: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(map(_exact, lines), backend="simple")
    except re.error as error:
        raise ValueError(error) from error
