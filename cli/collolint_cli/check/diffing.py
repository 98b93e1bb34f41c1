"""Show a fix as a unified diff."""

import difflib
import io
from collections.abc import Iterator
from itertools import groupby

from collolint.documents import decode
from collolint_cli.check.fixing import Fix

CONTEXT = 3


def unified_diff(fix: Fix) -> Iterator[str]:
    """The diff of a UTF-8 file is a patch that `git apply -p0` takes."""
    name = fix.source.path.as_posix()
    before, after = (_lines(data, name) for data in (fix.before, fix.after))
    if not name.isprintable():
        name = '"' + "".join(f"\\{byte:03o}" for byte in bytes(fix.source.path)) + '"'
    yield f"--- {name}\t\n+++ {name}\t\n" if " " in name else f"--- {name}\n+++ {name}\n"
    if len(before) == len(after):
        lines = _line_for_line(before, after)
    else:
        lines = iter(list(difflib.unified_diff(before, after, n=CONTEXT))[2:])
    for line in lines:
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _lines(data: bytes, name: str) -> list[str]:
    text = decode(data, name)
    if data.endswith(text.encode()):  # Keep a byte order mark, which the patch must match.
        text = data.decode()
    return io.StringIO(text, newline="\n").readlines()


def _line_for_line(before: list[str], after: list[str]) -> Iterator[str]:
    """Nearly every fix keeps the lines in step, and difflib's search for that is quadratic."""
    changed = {row for row, line in enumerate(before) if line != after[row]}
    shown = {near for row in changed for near in range(row - CONTEXT, row + CONTEXT + 1)}
    for is_shown, run in groupby(range(len(before)), shown.__contains__):
        if not is_shown:
            continue
        hunk = list(run)
        yield f"@@ -{hunk[0] + 1},{len(hunk)} +{hunk[0] + 1},{len(hunk)} @@\n"
        for is_changed, stretch in groupby(hunk, changed.__contains__):
            rows = list(stretch)
            yield from (("-" if is_changed else " ") + before[row] for row in rows)
            yield from ("+" + after[row] for row in rows if is_changed)
