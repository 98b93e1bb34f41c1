"""Write the comment that silences a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from collolint.formats.incremental import MaskedText
from collolint.formats.mask import match_end
from collolint.formats.registry import FORMATS
from collolint.formats.switches import IGNORE_NEXT_LINE
from collolint.positions import LINE_END
from collolint.settings import Settings

if TYPE_CHECKING:
    from collolint.findings import Edit

_WORD = re.compile(r"[^\W\d_]+")
_MARGIN = re.compile(r"[ \t>]*")


def ignore_edit(source: str, format_name: str, offset: int) -> Edit | None:
    """Return the insertion that silences the line at `offset`, if a comment can stand there."""
    from collolint.findings import Edit  # Findings import the analysis, which imports this package.

    if not FORMATS[format_name].comment:
        return None
    start = _line_start(source, offset) or int(source.startswith("\ufeff"))
    found = LINE_END.search(source, offset)
    end = found.start() if found else len(source)
    text = MaskedText(source, format_name, Settings())
    before, after = text.masked[:start], text.masked[end:]
    switches = len(text.switches)
    for place, insertion in _candidates(source, format_name, start):
        # In a string, a literal block or a table, a comment is no comment or breaks the markup.
        text.edit(place, place, insertion)
        masked, added = text.masked, len(insertion)
        if (
            len(text.switches) > switches
            and not _WORD.search(masked, start + added, end + added)
            and not _WORD.search(masked, place, place + added)
            and _same_words(before, masked[:place] + masked[place + added : start + added])
            and _same_words(after, masked[end + added :])
        ):
            return Edit(place, place, insertion)
        text.edit(place, place + added, "")
    return None


def _candidates(source: str, format_name: str, start: int) -> Iterator[tuple[int, str]]:
    comment = FORMATS[format_name].comment.replace("TEXT", f"collolint: {IGNORE_NEXT_LINE}")
    found = LINE_END.search(source)
    newline = found[0] if found else "\n"
    margin = source[start : match_end(_MARGIN, source, start)]
    above_end = max(start - 1 - source.endswith("\r\n", 0, start), 0)
    above = source[_line_start(source, above_end) : above_end]
    if format_name in ("markdown", "mdx") and above.strip(" \t>"):
        # On a line of its own, the comment would split a paragraph, a list or a table.
        if above.rstrip().endswith("|"):
            row_end = len(source[:start].rstrip("|-: \t\r\n>"))  # Before any delimiter row.
            yield max(source.find("|", row_end, start), row_end), f"{comment} "
        elif not above.endswith("\\"):
            yield above_end - len(above) + len(above.rstrip()), f" {comment}"
    if format_name == "rst":
        if not above.strip():  # A comment cannot stand inside a paragraph or a title.
            yield start, f"{margin}{comment}{newline}{newline}"
        return
    if format_name == "asciidoc":
        margin = ""
    if comment.startswith("//") and source.startswith("*", start + len(margin)):
        yield start, f"{margin}*{comment.removeprefix('//')}{newline}"
    yield start, f"{margin}{comment}{newline}"


def _line_start(source: str, offset: int) -> int:
    return max(source.rfind("\n", 0, offset), source.rfind("\r", 0, offset)) + 1


def _same_words(old: str, new: str) -> bool:
    return old == new or _WORD.findall(old) == _WORD.findall(new)
