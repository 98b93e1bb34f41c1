"""Match paths against patterns in the syntax of .gitignore."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def match(patterns: tuple[str, ...], root: Path, path: Path, is_folder: bool) -> bool | None:
    """Return whether the last pattern to match is a plain one or a `!`, or None if none does."""
    if not patterns or path == root:
        return None
    relative = "/".join(path.parts[len(root.parts) :])
    return compiled(patterns).check_file(relative + "/" * is_folder).include


@lru_cache(maxsize=1024)
def compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(filter(is_valid, patterns), backend="simple")


def is_valid(pattern: str) -> bool:
    import re

    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([pattern], backend="simple")
    except (ValueError, re.error):
        return False
    return True
