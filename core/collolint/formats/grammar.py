"""Find the comments of a program with tree-sitter."""

import re
import time
from collections.abc import Iterator

import numpy as np
from tree_sitter import Language, Parser

from collolint.errors import CollolintError
from collolint.formats.code import read_comments
from collolint.formats.mask import Reading, Span
from collolint.formats.offsets import character_offsets
from collolint.settings import Settings

MAX_OPEN_BRACKETS = 1000

_CPU_SECONDS = 1.0
_CPU_SECONDS_PER_BYTE = 5e-6  # Sound code needs a tenth of this or less.
_CHUNK = 4096

_STEPS = bytes.maketrans(b"([{)]}", b"\1\1\1\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{)]}"))
_OPENING = re.compile(rb"/[/*]")
_LINE_COMMENT = re.compile(r"//.*")
_COMMENT_LINES = re.compile(r"^[ \t]*+//.*+(?:\n\s*+//.*+)++", re.M)


class Grammar:
    """A language whose comments are written as in C."""

    def __init__(self, language: object) -> None:
        self._language = Language(language)

    def read(self, source: str, settings: Settings) -> Reading:
        return read_comments(source, self._comments(source))

    def _comments(self, source: str) -> Iterator[Span]:
        # A long run of comment lines costs quadratic time, so the parser is shown it as one line.
        joined = _COMMENT_LINES.sub(lambda lines: lines[0].replace("\n", " "), source)
        for start, end in self._comment_nodes(joined):
            if source.startswith("//", start):
                yield from (line.span() for line in _LINE_COMMENT.finditer(source, start, end))
            else:
                yield start, end

    def _comment_nodes(self, source: str) -> list[Span]:
        data, offsets, budget = source.encode(), character_offsets(source), _Budget()
        # Errors inside many open brackets cost quadratic memory, in a step that cannot be stopped.
        if _deepest_nesting(data) > MAX_OPEN_BRACKETS:
            raise CollolintError(f"brackets are nested more than {MAX_OPEN_BRACKETS:,} deep")
        try:
            tree = Parser(self._language).parse(
                lambda start, _: data[start : start + _CHUNK],
                progress_callback=lambda done, _: budget.is_spent(done),
            )
        except ValueError as error:
            raise _too_broken() from error
        # A query would visit every node, and take quadratic time over unclosed brackets.
        position, spans = 0, []
        while opening := _OPENING.search(data, position):
            if budget.is_spent(len(data)):
                raise _too_broken()
            position = opening.start() + 1
            node = tree.root_node.named_descendant_for_byte_range(opening.start(), position)
            if node and node.type.endswith("comment"):
                spans.append((offsets[node.start_byte], offsets[node.end_byte]))
                position = node.end_byte
        return spans


class _Budget:
    """Recovery from some errors takes quadratic time, so progress must keep pace with time."""

    def __init__(self) -> None:
        self._start = time.thread_time()

    def is_spent(self, bytes_done: int) -> bool:
        return time.thread_time() - self._start > _CPU_SECONDS + _CPU_SECONDS_PER_BYTE * bytes_done


def _deepest_nesting(data: bytes) -> int:
    steps = np.frombuffer(b"\0" + data.translate(_STEPS, _NOT_BRACKETS), np.int8)
    depth = np.cumsum(steps, dtype=np.int32)
    return int((depth - np.minimum.accumulate(depth)).max())


def _too_broken() -> CollolintError:
    return CollolintError("the code is too broken to find its comments")
