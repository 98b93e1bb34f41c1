"""AsciiDoc, as Asciidoctor reads it."""

import re

from collolint.formats.entities import mask_entities
from collolint.formats.frontmatter import without_front_matter
from collolint.formats.mask import BREAK, OPAQUE, SKIP, Reading, Span, blank, keep_label
from collolint.settings import Settings

_VERBATIM_FENCE = re.compile(r"(?:-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|[,:]={3,}+)$|`{3,}+")
_PROSE_FENCE = re.compile(r"(?:([=*_~^'<])\1{2,}+|--|---|\+|[|!]={3,}+)$")
_VERBATIM_STYLE = re.compile(
    r"\[(?:source|listing|literal|pass|stem|latexmath|asciimath|comment|plantuml|mermaid|graphviz"
    r"|ditaa|)[\],%#.]"
)
_ATTRIBUTES = re.compile(r"\[.*\]$")
_NO_PROSE = re.compile(r":!?\w[\w-]*+!?:(?!\S)|[\w-]++::(?!\s)[^\[]*+\[.*\]$")
_TITLE = re.compile(r"[=#]{1,6} |\.(?=[^\s.])")
_ITEM = re.compile(
    r"\s*+(?:[-•]|\*++|\.++|\d++\.|[a-zA-Z]\.|<[\d.]++>|NOTE:|TIP:|IMPORTANT:|WARNING:|CAUTION:)"
    r"\s(?:\[[ x*]\])?"
)
_TERM_END = re.compile(r"(?<=[^\s:])(?::{2,4}|;;)(?!\S)")
_CELL_WALL = re.compile(r"(?:(?<!\S)[\d.*+<>^]{0,12}[adehlmsv]?)?(?<!\\)\|")
_LABEL = rf"[^\[\]{BREAK}]*+"
_QUOTED = rf"[^`{BREAK}]++"
_TARGET = rf"[^\s\[\]{BREAK}]{{0,400}}+"
_INLINE = re.compile(
    rf"""(?=[(\[)"'`*_\#{{+<\\]|[a-z]{{2,12}}+:)(?:
        (?P<hidden>\(\(\([^(){BREAK}]*+\)\)\) | \[\[\[?{_LABEL}\]\]\]? | \[[\w.#-]++\](?=[*_#`+])
            | \*\*++ | __++ | \#\#++ | (?<!\w)[*_\#]++(?=\S) | (?<=\S)[*_\#]++(?!\w)
            | `(?='\w) | \\(?=[*_#]))
        | ["']`(?P<quoted>{_QUOTED})`["'] | \(\((?P<indexed>[^(){BREAK}]++)\)\)
        | ``(?:{_QUOTED}|`(?!`))++`` | `{_QUOTED}` | \{{[\w:-]++\}}
        | \+\+\+?(?=\S)(?:[^+{BREAK}]|\+(?!\+))++\+\+\+? | (?<![\w+])\+(?=\S)[^+{BREAK}]++\+(?!\w)
        | <<[^<>,{BREAK}]++(?:,\s*+(?P<title>[^<>{BREAK}]++))?>>
        | footnote(?:ref)?:[\w-]{{0,99}}+(?:\[(?P<note>{_LABEL})\]|\[)
        | (?<![\w/:])(?:https?|ftp|mailto|link|xref):{_TARGET}\[(?P<label>{_LABEL})\]
        | (?<![\w/:])[a-z]++:{_TARGET}\[{_LABEL}\]
    )""",
    re.X,
)


def read(source: str, settings: Settings) -> Reading:
    blocks = _Blocks()
    start, lines = 0, []
    for line in without_front_matter(source).split("\n"):
        lines.append(blocks.mask_line(line, start))
        start += len(line) + 1
    masked = _INLINE.sub(_mask_inline, "".join(lines)[1:])
    return Reading(mask_entities(masked), blocks.comments)


class _Blocks:
    def __init__(self) -> None:
        self.comments: list[Span] = []
        self._closing: str | None = None  # The line that ends the verbatim block that is open.
        self._is_verbatim = False  # Whether a style has made the next block verbatim.
        self._in_table = False
        self._above = ""  # The last line, if the next may continue it.

    def mask_line(self, line: str, start: int) -> str:
        """Mask a line, and the line end before it."""
        content = line.rstrip()
        nothing = BREAK * (len(line) + 1)
        if self._closing is not None:
            if content == self._closing or (content == "+" and not self._closing):
                self._closing = None
            return nothing
        if content.startswith("//") and not content.startswith("///"):
            self.comments.append((start, start + len(line)))
            return SKIP * len(nothing) if self._above else nothing
        above, self._above = self._above, ""
        if not content:
            return nothing
        if _ATTRIBUTES.match(content) and not content.startswith("[["):
            self._is_verbatim |= bool(_VERBATIM_STYLE.match(content))
            return nothing
        if _NO_PROSE.match(content):
            self._closing = "" if content.endswith(" \\") else None
            return nothing
        if not above and (title := _TITLE.match(content)):
            return BREAK * (title.end() + 1) + line[title.end() :]

        is_verbatim, self._is_verbatim = self._is_verbatim, False
        if fence := _VERBATIM_FENCE.match(content):
            underlines = content[0] in "-+" and len(content) > 4 and len(above) == len(content)
            self._closing = None if underlines else fence[0]
            return nothing
        if _PROSE_FENCE.match(content):
            self._in_table ^= content[0] == "|"
            self._closing = content if is_verbatim else None
            return nothing
        item = _ITEM.match(line) or _TITLE.match(line)
        is_literal = line[0] in " \t" and not (above or item or self._in_table)
        if is_verbatim or is_literal:
            self._closing = ""
            return nothing
        self._above = content
        column = item.end() if item else 0
        text = line[column:]
        if self._in_table:
            text = blank(_CELL_WALL, text, BREAK)
        if ("::" in text or ";;" in text) and _TERM_END.search(text):
            above, text = "", blank(_TERM_END, text, BREAK)
        if text.endswith(" +"):
            text = text[:-1] + BREAK
        return ("\n" if above and not item else BREAK * (column + 1)) + text


def _mask_inline(found: re.Match[str]) -> str:
    group = found.lastgroup
    if group == "hidden":
        return SKIP * len(found[0])
    label = found[group] if group else ""
    if group == "label":
        label = label.rpartition(",")[0] if "=" in label else label.removesuffix("^")
    if not (group and label):
        return OPAQUE * len(found[0])
    masked = keep_label(found, found.start(group), _INLINE.sub(_mask_inline, label))
    if group in ("quoted", "note"):
        edge = BREAK if group == "note" else found[0][0]
        return edge + masked[1:-1] + edge
    return masked
