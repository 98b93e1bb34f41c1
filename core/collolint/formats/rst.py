"""reStructuredText, with Sphinx's directives and roles."""

import re

from collolint.formats.mask import BREAK, OPAQUE, SKIP, Reading, Span, blank, keep_label, match_end
from collolint.settings import Settings

# The content of any other directive may be code, so it is left alone.
_PROSE_FROM_FIRST_LINE = """admonition attention caution danger error hint important note tip
    warning seealso todo topic sidebar rubric centered versionadded versionchanged versionremoved
    deprecated deprecated-removed version-added version-changed version-deprecated impl-detail"""
_PROSE_BELOW = """figure only container compound epigraph highlights pull-quote table list-table
    glossary hlist ifconfig tabs tab group-tab tab-set tab-item dropdown card grid grid-item
    grid-item-card module class exception function method classmethod staticmethod decorator
    attribute property data type describe object option cmdoption envvar confval event"""
_WITH_ARGUMENT = frozenset(_PROSE_FROM_FIRST_LINE.split())
_WITH_CONTENT = frozenset(_PROSE_BELOW.split())

_MARKERS = re.compile(
    r"""[ \t]*+(?P<markers>(?:(?:
        [-*+•‣⁃] | \(?(?:\d++|[a-zA-Z\#]|[ivx]++)[.)]      # A list item.
        | :[^:`\s][^:`]*+:                                 # A field.
        | \.\.\ \[[^\]\s]++\]                              # A footnote.
        | --?\w[\w=<>-]*+(?:,?\ [\w=<>-]++)*+\             # An option.
    )(?:[ \t]++|$))*+)""",
    re.X,
)
_EXPLICIT = re.compile(r"\.\.(?:\s++(?:([\w.+-]++(?::[\w.+-]++)*+) ?::(?!\S))?|$)|__ ")
_VERSION = re.compile(r"(?:\s++v?\d++\.\S*+)*+")
_ADORNMENT = re.compile(r"([^\w\s]|_)\1++$|\+[-=][-=+]*+$")
_TABLE_BORDER = re.compile(r"=++(?: ++=++)++$")
_CELL_WALL = re.compile(r"(?<!\S)\|(?!\S)|\+[-=]{3}[-=+]*+|^\||\|$")
_BODY = rf"[^`{BREAK}]++"
_INLINE = re.compile(
    rf"""(?=[`:|\[*\\_])(?:
        (?P<code>``(?:{_BODY}|`(?!`))++``+ | \|[^|\s{BREAK}][^|{BREAK}]*+(?<!\s)\|_*)
        | (?::(?P<role>[\w.:+-]{{1,60}}):)?`(?P<body>{_BODY})`(?P<link>_*)(?::[\w.+-]++:)?
        | (?P<hidden>\[[\w#*.-]++\]_ | (?<!\w)\*++(?=\S) | (?<=\S)\*++ | (?<=[^\W_])__?(?!\w)
            | \\[ ] | \\(?=[*`|_]))
    )""",
    re.X,
)
_TITLED_ROLES = ("ref", "doc", "term", "download", "any", "pep", "rfc")
_TEXT_ROLES = ("emphasis", "strong", "dfn", "term")


def read(source: str, settings: Settings) -> Reading:
    blocks = _Blocks()
    start, lines = 0, []
    for line in source.split("\n"):
        lines.append(blocks.mask_line(line, start))
        start += len(line) + 1
    return Reading(_INLINE.sub(_mask_inline, "".join(lines)[1:]), blocks.comments)


class _Blocks:
    def __init__(self) -> None:
        self.comments: list[Span] = []
        self._margin: int | None = None  # That of the paragraph that the next line may continue.
        self._indent = 0
        self._hidden_beyond: int | None = None  # Lines indented further than this are not prose.
        self._hides_until_blank = False
        self._in_options = False
        self._table_gaps: list[int] = []
        self._after_border = False

    def mask_line(self, line: str, start: int) -> str:
        """Mask a line, and the line end before it."""
        margin, self._margin = self._margin, None
        nothing = BREAK * (len(line) + 1)
        content = line.strip()
        if not content:
            self._hides_until_blank = self._in_options = False
            if self._after_border:
                self._table_gaps = []
            return nothing
        indent = _width(line[: len(line) - len(line.lstrip())])
        above, self._indent = self._indent, indent
        if self._hides_until_blank or (
            self._hidden_beyond is not None and indent > self._hidden_beyond
        ):
            return nothing
        follows_colons, self._hidden_beyond = self._hidden_beyond == indent, None
        self._after_border = bool(_TABLE_BORDER.match(content))
        if self._after_border:
            self._table_gaps = [gap.start() for gap in re.finditer(" =", line)]
            return nothing
        if _ADORNMENT.match(content) and content not in ("::", ".."):
            return nothing
        if self._table_gaps:
            return BREAK + _split_cells(line, self._table_gaps)
        if content.startswith(("| ", "|\t")) or content[0] == content[-1] == "|":
            return BREAK + blank(_CELL_WALL, line, BREAK)

        found: re.Match[str] = _MARKERS.match(line)  # type: ignore[assignment]
        column = found.end()
        if self._in_options and content[0] == ":" and found["markers"]:
            self._hides_until_blank = True
            return nothing
        if line.startswith(">>>", column) or (follows_colons and content[0] in "$>%#"):
            self._hides_until_blank = True
            return nothing
        self._margin = _width(line[:column])
        if explicit := _EXPLICIT.match(line, column):
            return self._mask_explicit(explicit, start)
        if content.endswith("::"):
            self._hidden_beyond = indent if content[0] in ":." else self._margin
        if (
            not found["markers"]
            and margin is not None
            and (indent in (margin, above) or margin < 0)
        ):
            return "\n" + line
        if found["markers"].startswith((":", "..", "--")):
            self._margin = -1  # The body of a field goes on at any depth.
        return BREAK * (column + 1) + line[column:]

    def _mask_explicit(self, explicit: re.Match[str], start: int) -> str:
        line, name = explicit.string, (explicit[1] or "").lower()
        margin, self._margin = self._margin, None
        if name in _WITH_ARGUMENT:
            self._in_options, self._margin = True, -1
            if margin is not None and line[explicit.end() :].rstrip().endswith("::"):
                self._hidden_beyond = margin + len(".. ")
            column = match_end(_VERSION, line, explicit.end())
            return BREAK * (column + 1) + line[column:]
        if name in _WITH_CONTENT or ":" in name:
            self._hides_until_blank = True
        else:
            self._hidden_beyond = margin
            self.comments.append((start, start + len(line)))
        return BREAK * (len(line) + 1)


def _width(margin: str) -> int:
    return len(margin.expandtabs())


def _split_cells(row: str, gaps: list[int]) -> str:
    characters = list(row)
    for gap in gaps:
        if gap >= len(row):
            break
        if row[gap] == " ":
            characters[gap] = BREAK
    return "".join(characters)


def _mask_inline(found: re.Match[str]) -> str:
    if found["hidden"]:
        return SKIP * len(found[0])
    if body := found["body"]:
        has_target = body.endswith(">") and "<" in body
        label = body[: body.rindex("<")].rstrip() if has_target else body
        if label and (
            found["link"] or found["role"] in (_TITLED_ROLES if has_target else _TEXT_ROLES)
        ):
            return keep_label(found, found.start("body"), label)
    return OPAQUE * len(found[0])
