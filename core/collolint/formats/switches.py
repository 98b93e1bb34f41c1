"""The comments `collolint: off`, `collolint: on` and `collolint: ignore-next-line`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from collolint.formats.mask import BREAK, Span, overwrite
from collolint.positions import LINE_END

IGNORE_NEXT_LINE = "ignore-next-line"

# A switch opens its comment, so prose that mentions one switches nothing. A reason may follow.
SWITCH = re.compile(rf"\W*+collolint[ \t]*+:[ \t]*+(off|on|{IGNORE_NEXT_LINE})(?!-?\w)", re.I)
_FROM_FIRST_LETTER = re.compile(r"[^\W_][^\r\n]*")


class Switch(NamedTuple):
    start: int  # The span of its comment.
    end: int
    kind: str


def find_switches(source: str, comments: Sequence[Span]) -> list[Switch]:
    matches = ((start, end, SWITCH.match(source, start, end)) for start, end in comments)
    return [Switch(start, end, match[1].lower()) for start, end, match in matches if match]


def silence(masked: str, source: str, switches: Sequence[Switch]) -> str:
    return overwrite(masked, sorted(_silenced(source, switches)), BREAK) if switches else masked


def _silenced(source: str, switches: Sequence[Switch]) -> Iterator[Span]:
    off_since, line_end = None, 0
    for start, end, kind in switches:
        if kind == "off" and off_since is None:
            off_since = start
        elif kind == "on" and off_since is not None:
            yield off_since, end
            off_since = None
        elif kind == IGNORE_NEXT_LINE and start >= line_end:
            found = LINE_END.search(source, end - 1)
            line_end = found.end() if found else len(source)
            # Lines without a word, such as the blank one after a comment, are passed over.
            if line := _FROM_FIRST_LETTER.search(source, line_end):
                yield line_end, line.end()
    if off_since is not None:
        yield off_since, len(source)
