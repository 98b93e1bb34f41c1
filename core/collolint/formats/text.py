"""Plain text. A line end is a space, unless a blank line, a heading or a list item is beside it."""

import re
from itertools import accumulate

from collolint.formats.mask import BREAK, SKIP, Reading, match_end
from collolint.settings import Settings

_QUOTING = re.compile(r"(?:[ \t]*+>)*+\s*+")
_ITEM = re.compile(r"(?:[-*+•◦▪‣●·–—]|#{1,6}|\d{1,3}(?:\.\d+)*+[.)]|\(?(?:[a-z]|[ivx]+|\d+)\))\s")
_RULE = re.compile(r"[-=*_~#+\s]*+$")
_UNFINISHED = re.compile(
    r"(?:,|\b(?:a|an|the|and|or|but|of|to|in|on|at|by|for|from|with|as|that|than|is|are|was|were"
    r"|my|our|your|his|her|their|Mr\.|Mrs\.|Ms\.|Dr\.))$"
)
_WRAPPED_WIDTHS = range(60, 101)


def read(source: str, settings: Settings) -> Reading:
    lines = source.split("\n")
    pieces, above = [], ""
    for line in lines:
        margin = match_end(_QUOTING, line)
        content = line[margin:].rstrip()
        pieces.append(BREAK if ends_block(above, content) else "\n")
        if item := _ITEM.match(content):
            pieces.append(BREAK * (margin + item.end()) + line[margin + item.end() :])
        elif _RULE.match(content):
            pieces.append(BREAK * len(line))
        else:
            pieces.append(SKIP * margin + line[margin:])
        above = content
    starts = list(accumulate(len(line) + 1 for line in lines[:-1]))
    return Reading("".join(pieces[1:]), restarts=starts[: -1 if not lines[-1] else None])


def ends_block(above: str, below: str) -> bool:
    """Whether the line end between two stripped lines is more than a space."""
    if _RULE.match(above) or _RULE.match(below) or _ITEM.match(below) or above.startswith("#"):
        return True
    if "\t" in above and "\t" in below:  # Rows of a table.
        return True
    if not below[0].isupper() or (above.isupper() and below.isupper()):
        return False
    # A capital after a line that was not cut by wrapping: one of the two is a heading or an entry.
    is_wrapped = len(above) in _WRAPPED_WIDTHS and not (_ITEM.match(above) or above.istitle())
    return not is_wrapped and not _UNFINISHED.search(above, max(len(above) - 6, 0))
