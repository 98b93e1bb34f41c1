"""CommonMark with GitHub's tables, footnotes and maths, through pulldown-cmark."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from collolint.formats.elements import HIDDEN_CONTENT, element_mark
from collolint.formats.frontmatter import without_front_matter
from collolint.formats.mask import BREAK, OPAQUE, SKIP, MaskWriter, Reading, Span, blank, stand_in
from collolint.formats.offsets import character_offsets
from collolint.formats.templates import mask_template_tags
from collolint.settings import Settings

# Every reference counts as defined, so that no block's reading depends on a distant one.
_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM,
    broken_link_callback=lambda link: ("", ""),
)
# Footnotes and MkDocs' admonitions and tabs hold indented blocks, so they are parsed as list items.
_CONTAINER = re.compile(
    r"""(\n[ \t>]*+)(\[\^[^\]\s]++\]:|(?:!!!|\?\?\?\+?) ++\w[^\n]*|=== ++"[^\n]*)"""
)
# Jekyll's and Hugo's code blocks are parsed as fences.
_HIGHLIGHT = re.compile(r"\{(?<![^\s>]\{)(?:%-?|\{<) *+(end|/)?highlight\b[^\n{}`]*+\}++ *+$", re.M)
_DIRECTIVE = re.compile(r":(?<![^\s>]:)::++[^\n`<>]*+$", re.M)
_IN_FORMULA = r"(?:[^\\`~$\n]|~(?!~)|\n(?![ \t>]*+\n)|\\(?!begin\b|end\b|[][()])[^\n`])*+"
_FORMULA = re.compile(
    rf"\\\({_IN_FORMULA}\\\)|\\\[(?=\s){_IN_FORMULA}\\\]|\$\$(?=\n){_IN_FORMULA}\$\$"
    rf"|\\begin\{{{_IN_FORMULA}\\end\{{[\w*]++\}}"
)
_PRICES = re.compile(r"\$\d[\d.,]*+ [^$\\`<\n]*+\$\d")  # As in "US$5 for tea and US$6".
_TAG_NAME = re.compile(r"<(/?)([\w-]*)")
_INLINE = frozenset(["Emphasis", "Strong", "Link", "Image", "Strikethrough"])
_HIDDEN = {"CodeBlock": BREAK, "Image": OPAQUE, "Strikethrough": OPAQUE}

Events = Iterator[tuple[Any, Any]]


def read(source: str, settings: Settings) -> Reading:
    return read_body(without_front_matter(source))


def read_body(source: str) -> Reading:
    """Marks that the source already holds pass through as text."""
    source = _CONTAINER.sub(_as_list_item, "\n" + source)[1:]
    source = _HIGHLIGHT.sub(_as_fence, source)
    source = blank(_FORMULA, blank(_DIRECTIVE, source, BREAK), OPAQUE)
    reader = _Reader(source)
    reader.read()
    return Reading(mask_template_tags(reader.writer.finish()), reader.comments, reader.restarts)


def _as_list_item(opening: re.Match[str]) -> str:
    return opening[1] + "-   ".ljust(len(opening[2]), BREAK)


def _as_fence(tag: re.Match[str]) -> str:
    return "~~~~~~~~".ljust(len(tag[0]), " " if tag[1] else BREAK)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.writer = MaskWriter(source)
        self.comments: list[Span] = []
        self.restarts: list[int] = []
        self._offsets = character_offsets(source)
        self._events: Events = _PARSER.events_with_range(source)
        self._gap = BREAK  # The mark for what lies between the last event and the next.
        self._hiding = ""  # The inline HTML element, such as "code", that is open.
        self._depth = 0

    def read(self) -> None:
        offsets, writer = self._offsets, self.writer
        for event, span in self._events:
            start, end = offsets[span["start"]], offsets[span["end"]]
            kind, detail = (event, "") if isinstance(event, str) else event.popitem()
            if kind == "Start":
                self._open(detail, start, end)
            elif kind == "End":
                self._depth -= 1
                if _name(detail) not in _INLINE:
                    self._end_block()
            elif kind in ("Rule", "TaskListMarker"):
                self._end_block()
            elif kind == "InlineHtml":
                self._inline_html(detail, start, end)
            elif kind == "InlineMath" and _PRICES.match(self.source, start, end + 1):
                self._fill(start, start, SKIP)
                writer.keep(end)
            elif self._hiding or kind in ("Code", "InlineMath", "DisplayMath"):
                self._fill(start, end, OPAQUE)
            elif kind == "Text":
                self._fill(start, start, SKIP)
                if self.source[start : start + 1] == "&" and len(detail) < end - start:
                    writer.write(stand_in(detail, end - start))
                writer.keep(end)
            elif kind == "HardBreak" and self.source[end : end + 1].isupper():
                self._fill(start, end, BREAK)
            else:
                self._fill(start, end, " ")

    def _fill(self, start: int, end: int, mark: str) -> None:
        self.writer.fill(start, self._gap)
        self.writer.fill(end, mark)
        self._gap = SKIP

    def _open(self, tag: Any, start: int, end: int) -> None:
        name = _name(tag)
        # After a blank line, a block of the top level owes nothing to what came before.
        is_top_level = name != "List" and self._depth == (name == "Item")
        if is_top_level and self.source.endswith("\n\n", 0, start) and self.source[start] > " ":
            self.restarts.append(start)
        if name not in _INLINE:
            self._end_block()
        mark = self._link_mark(tag[name], start) if name == "Link" else _HIDDEN.get(name)
        if mark:
            self._fill(start, end, mark)
            self._pass_content()
            if mark == BREAK:
                self._end_block()
        elif name == "HtmlBlock":
            self._html_block(start)
        else:
            self._depth += 1

    def _end_block(self) -> None:
        self._gap, self._hiding = BREAK, ""

    def _link_mark(self, link: Any, start: int) -> str | None:
        """Return the mark for a link that has no prose: an address, a footnote or a citation."""
        if link["link_type"] in ("Autolink", "Email"):
            return OPAQUE
        if link["link_type"] == "Inline":
            return None
        first = self.source[start + 1]
        return SKIP if first == "^" else OPAQUE if first in "@0123456789" else None

    def _pass_content(self) -> None:
        depth = 1
        for event, _ in self._events:
            if not isinstance(event, str):
                depth += ("Start" in event) - ("End" in event)
                if not depth:
                    return

    def _inline_html(self, html: str, start: int, end: int) -> None:
        closes, name = _TAG_NAME.match(html.lower()).groups()  # type: ignore[union-attr]
        if html.startswith("<!--"):
            self.comments.append((start, end))
        self._fill(start, end, OPAQUE if self._hiding else element_mark(name) if name else SKIP)
        if closes and name == self._hiding:
            self._hiding = ""
        elif name in HIDDEN_CONTENT and not (closes or self._hiding or html.endswith("/>")):
            self._hiding = name

    def _html_block(self, start: int) -> None:
        from collolint.formats.html import read_fragment  # Most files have no need of its parser.

        self.writer.fill(start, BREAK)
        start = position = self.writer.position
        lines = []
        for event, span in self._events:
            if "End" in event:
                break
            begin, end = max(self._offsets[span["start"]], position), self._offsets[span["end"]]
            lines += [" " * (begin - position), self.source[begin:end]]
            position = max(begin, end)
        masked, comments, _ = read_fragment("".join(lines))
        self.writer.write(masked[:-1] + BREAK if masked.endswith("\n") else masked)
        self.comments += [(start + first, start + last) for first, last in comments]
        self._gap = BREAK


def _name(tag: Any) -> str:
    return tag if isinstance(tag, str) else next(iter(tag))
