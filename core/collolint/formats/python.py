"""Python's comments and docstrings.

`tokenize` stops at the first error, and tree-sitter's grammar needs gigabytes for some broken lines
of a few kilobytes. Strings, comments and brackets are all that matter here, and they are regular.
"""

import re
from collections.abc import Iterator

from collolint.formats.code import read_comments
from collolint.formats.mask import Reading, Span
from collolint.settings import Settings

_TOKEN = re.compile(
    r"""(?=[#"'()[\]{}\n])(?:
        \#.*+
        | (?P<triple>"{3}|'{3})(?:[^"'\\]++|\\[\s\S]|(?!(?P=triple))["'])*+(?P=triple)?
        | "(?:[^"\\\n]++|\\[\s\S])*+"? | '(?:[^'\\\n]++|\\[\s\S])*+'?
        | (?P<opens>[(\[{]) | (?P<closes>[)\]}]) | (?P<definition>\n[ \t]*+(?:def|class)[ ])
    )""",
    re.X,
)
_STATEMENT_START = re.compile(r"(?:\A|(?<!\\)\n|\):)[ \t]*+[rRuU]?\Z")
_STATEMENT_END = re.compile(r"[ \t]*+(?:[#\n]|\Z)")


def read(source: str, settings: Settings) -> Reading:
    return read_comments(source, _spans(source))


def _spans(source: str) -> Iterator[Span]:
    """A string that is a statement by itself is a docstring."""
    depth = position = 0
    for token in _TOKEN.finditer(source):
        start, end = token.span()
        if token["opens"]:
            depth += 1
        elif token["closes"]:
            depth = max(depth - 1, 0)
        elif token["definition"]:
            depth = 0  # A bracket that was left open ends here.
        elif source[start] == "#" or (
            not depth
            and _STATEMENT_END.match(source, end)
            and _STATEMENT_START.search(source, max(position - 1, 0), start)
        ):
            yield start, end
        position = end
