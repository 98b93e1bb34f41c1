"""Find the comments and docstrings of a program with tree-sitter."""

import re
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Language, Parser, Query, QueryCursor

from collolint.errors import CollolintError
from collolint.formats.comments import write_comment
from collolint.formats.mask import MaskWriter, Reading, Span, match_end
from collolint.formats.offsets import character_offsets
from collolint.settings import Settings

# Recovery from some errors takes quadratic time. Sound code needs a thirtieth of this or less.
_CPU_SECONDS = 1.0
_CPU_SECONDS_PER_BYTE = 5e-6
_CHUNK = 4096

_LINE_MARKER = re.compile(r"#++:?|//++!?")
_BLOCK_MARKER = re.compile(r"/\*++!?")
_STARS = re.compile(r"[ \t]*+\*++(?!\S)")
_QUOTES = re.compile(r"""[rRuU]?("{3}|'{3}|"|')""")
_INDENT = re.compile(r"[ \t]*+")


class _Comment(NamedTuple):
    lines: list[Span]
    is_docstring: bool = False


class Grammar:
    def __init__(self, language: object, query: str) -> None:
        """The query captures each `@comment` and `@docstring`."""
        self._language = Language(language)
        self._query = Query(self._language, query)

    def read(self, source: str, settings: Settings) -> Reading:
        writer, switches = MaskWriter(source), []
        for lines, is_docstring in _comments(source, self._spans(source)):
            found = write_comment(writer, lines)
            switches += [] if is_docstring else found
        return Reading(writer.finish(), switches)

    def _spans(self, source: str) -> list[Span]:
        data = source.encode()
        is_late = _deadline(_CPU_SECONDS + _CPU_SECONDS_PER_BYTE * len(data))

        def chunk(start: int, _: object) -> bytes:
            return b"" if is_late() else data[start : start + _CHUNK]

        tree = Parser(self._language).parse(chunk, progress_callback=is_late)
        captures = QueryCursor(self._query).captures(tree.root_node, progress_callback=is_late)
        if is_late():
            raise CollolintError("the code is too broken or too deeply nested to find its comments")
        offsets = character_offsets(source)
        nodes = (node for nodes in captures.values() for node in nodes)
        return sorted((offsets[node.start_byte], offsets[node.end_byte]) for node in nodes)


def _deadline(seconds: float) -> Callable[..., bool]:
    end = time.thread_time() + seconds
    return lambda *_: time.thread_time() > end


def _comments(source: str, spans: list[Span]) -> Iterator[_Comment]:
    """Line comments make one comment if they stand one below the other, with equal markers."""
    run: list[Span] = []
    run_style, position = None, 0
    for start, end in spans:
        if start < position:
            continue
        end -= source.endswith("\n", start, end)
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
