"""The comments and docstrings of a program, without their markers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from collolint.formats.comments import write_comment
from collolint.formats.mask import MaskWriter, Reading, Span, match_end

_LINE_MARKER = re.compile(r"#++:?|//++!?")
_BLOCK_MARKER = re.compile(r"/\*++!?")
_STARS = re.compile(r"[ \t]*+\*++(?!\S)")
_QUOTES = re.compile(r"""[rRuU]?("{3}|'{3}|"|')""")
_INDENT = re.compile(r"[ \t]*+")


class _Comment(NamedTuple):
    lines: list[Span]
    is_docstring: bool = False


def read_comments(source: str, spans: Iterable[Span]) -> Reading:
    """Mask a program, given the spans of its comments and docstrings in order."""
    writer, switches = MaskWriter(source), []
    for lines, is_docstring in _comments(source, spans):
        found = write_comment(writer, lines)
        switches += [] if is_docstring else found
    return Reading(writer.finish(), switches)


def _comments(source: str, spans: Iterable[Span]) -> Iterator[_Comment]:
    """Line comments make one comment if they stand one below the other, with equal markers."""
    run: list[Span] = []
    run_style, position = None, 0
    for start, end in spans:
        marker = _LINE_MARKER.match(source, start, end)
        line_start = source.rfind("\n", position, start) + 1
        style = marker and (marker[0], start - line_start)
        gap, position = source[position:start], end
        if run and (style != run_style or gap.count("\n") != 1 or not gap.isspace()):
            yield _Comment(run)
            run = []
        if marker:
            run.append((marker.end(), end))
            run_style = style
        elif opening := _BLOCK_MARKER.match(source, start, end):
            first = opening.end()
            last = first + len(source[first:end].removesuffix("/").rstrip("*"))
            yield _Comment(_block_lines(source, first, last, _STARS))
        elif quotes := _QUOTES.match(source, start, end):
            last = max(end - len(quotes[1]), quotes.end())
            yield _Comment(_block_lines(source, quotes.end(), last, None), is_docstring=True)
    if run:
        yield _Comment(run)


def _block_lines(source: str, start: int, end: int, edge: re.Pattern[str] | None) -> list[Span]:
    """Return the lines of a block, less the stars or the indent that its later lines share."""
    first, *rest = source[start:end].split("\n")
    filled = [line for line in rest if line.strip()]
    if not (edge and all(edge.match(line) for line in filled)):
        edge = None
    shared = min((match_end(_INDENT, line) for line in filled), default=0)
    lines = [(start, start + len(first))]
    for line in rest:
        start = lines[-1][1] + 1
        margin = match_end(edge, line) if edge else min(shared, len(line))
        lines.append((start + margin, start + len(line)))
    return lines
