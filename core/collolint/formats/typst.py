"""Typst: markup, and the content blocks inside its code."""

import re
from enum import Enum, auto

from collolint.formats.mask import BREAK, OPAQUE, SKIP, MaskWriter, Reading, Span, stand_in
from collolint.settings import Settings

_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"?'
_SHARED = rf"""(?P<comment>//.*+|/\*)
    | (?P<raw>(?P<ticks>`{{3,}}+)(?:[^`]++|(?!(?P=ticks))`++)*+`*+ | `[^`]*+`?
        | \$(?:[^$"\\]++|\\[\s\S]|{_STRING})*+\$?)"""
_MARKUP = re.compile(
    rf"""(?=[/`$\n\\*_<@\#\[\]~h])(?:
        (?P<opaque>https?://[^\s\[\]<>]*(?<![.,;:!?)]) | @\w[\w:.-]*(?<![.:]) | \\u\{{\w*+\}})
        | {_SHARED}
        | (?P<heading>\n[ \t]*+=++[ ])
        | (?P<block>\n[ \t]*+(?:[-+/]|\d++\.)[ ] | \n[ \t]*+(?=\n) | \\(?!\S))
        | \\(?P<escaped>.) | (?P<hidden><[\w:.-]++> | (?<![^\W_])[*_] | [*_](?![^\W_]))
        | \#(?: (?P<statement>(?:let|set|show|import|include|if|for|while|context|return)\b(?!-))
            | (?P<name>[\w-]++|{_STRING}|(?=[({{\[])) )
        | (?P<sign>[\[\]~])
    )""",
    re.X,
)
_CODE = re.compile(rf"{_SHARED} | {_STRING} | (?P<sign>[][(){{}};\n])", re.X)
_SUFFIX = re.compile(r"\.[^\W\d][\w-]*+|(?P<sign>[(\[]|(?<=#)\{)")
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_STYLES = ("strong", "emph", "text", "link", "underline", "overline", "highlight", "smallcaps")
_BLOCKS = ("figure", "table", "grid", "image", "align", "block", "footnote", "pagebreak", "v")


class _Mode(Enum):
    MARKUP = auto()
    BRACKETS = auto()  # Code in round or curly brackets.
    STATEMENT = auto()  # Code up to the end of the line.
    EXPRESSION = auto()  # Code for as long as fields and arguments follow.


def read(source: str, settings: Settings) -> Reading:
    # With a line end before it, the first line needs no rules of its own.
    masked, comments, _ = _Reader("\n" + source).read()
    return Reading(masked[1:], [(start - 1, end - 1) for start, end in comments])


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.writer = MaskWriter(source)
        self.comments: list[Span] = []
        self._stack = [(_Mode.MARKUP, BREAK)]  # Each open mode, with the mark for its syntax.
        self._heading_end = 0

    def read(self) -> Reading:
        while self.writer.position < len(self.source):
            mode, mark = self._stack[-1]
            if mode == _Mode.MARKUP:
                self._markup(mark)
            elif mode == _Mode.EXPRESSION:
                self._expression(mark)
            else:
                self._code(mode, mark)
        return Reading(self.writer.finish(), self.comments)

    def _markup(self, closing_mark: str) -> None:
        writer = self.writer
        token = _MARKUP.search(self.source, writer.position)
        start = token.start() if token else len(self.source)
        if writer.position <= self._heading_end < start:
            writer.keep(self._heading_end)
            writer.write(BREAK)
        writer.keep(start)
        if not token:
            return
        kind, end = token.lastgroup, token.end()
        if kind == "comment":
            self._comment(token, SKIP)
        elif kind == "escaped":
            writer.write(stand_in(token[kind], 2))
        elif kind == "statement":
            self._enter(_Mode.STATEMENT, BREAK, end)
        elif kind == "name":
            mark = SKIP if token[kind] in _STYLES else BREAK if token[kind] in _BLOCKS else OPAQUE
            self._enter(_Mode.EXPRESSION, mark, end)
        elif token[0] == "[":
            writer.keep(end)
            self._enter(_Mode.MARKUP, "]", end)
        elif token[0] == "]":
            self._leave(closing_mark, end)
        elif kind in ("heading", "block") or token[0].startswith("```"):
            if kind == "heading":
                self._heading_end = self.source.find("\n", end)
            writer.fill(end, BREAK)
        else:
            writer.fill(end, {"hidden": SKIP, "sign": " "}.get(kind or "", OPAQUE))

    def _expression(self, mark: str) -> None:
        if not (suffix := _SUFFIX.match(self.source, self.writer.position)):
            self._stack.pop()
        elif suffix[0] == "[":
            self._enter(_Mode.MARKUP, SKIP if mark == SKIP else BREAK, suffix.end())
        elif suffix["sign"]:
            self._enter(_Mode.BRACKETS, mark, suffix.end())
        else:
            self.writer.fill(suffix.end(), mark)

    def _code(self, mode: _Mode, mark: str) -> None:
        token = _CODE.search(self.source, self.writer.position)
        self.writer.fill(token.start() if token else len(self.source), mark)
        if not token:
            return
        if token["comment"]:
            self._comment(token, mark)
        elif token[0] == "[":
            self._enter(_Mode.MARKUP, BREAK, token.end())
        elif token[0] in ("(", "{"):
            self._enter(_Mode.BRACKETS, mark, token.end())
        elif mode == _Mode.STATEMENT and token["sign"]:
            self._stack.pop()
        elif token[0] in (")", "}"):
            self._leave(mark, token.end())
        else:
            self.writer.fill(token.end(), mark)

    def _enter(self, mode: _Mode, mark: str, end: int) -> None:
        self.writer.fill(end, mark)
        self._stack.append((mode, mark))

    def _leave(self, mark: str, end: int) -> None:
        self.writer.fill(end, mark)
        if len(self._stack) > 1:
            self._stack.pop()

    def _comment(self, opening: re.Match[str], mark: str) -> None:
        end = opening.end()
        if opening[0] == "/*":
            depth, end = 1, len(self.source)
            for edge in _COMMENT_EDGE.finditer(self.source, opening.end()):
                depth += 1 if edge[0] == "/*" else -1
                if not depth:
                    end = edge.end()
                    break
        self.comments.append((opening.start(), end))
        self.writer.fill(end, mark)
