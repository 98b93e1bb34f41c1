"""Git's commit messages, as the editor gets them."""

import re

from collolint.formats.comments import write_comment
from collolint.formats.mask import MaskWriter, Reading, Span
from collolint.settings import Settings

_DIFF = re.compile(r"^(?:\S -++ >8 -++$|diff --git )", re.M)
_LINE = re.compile(r"^.*", re.M)
_TRAILER = re.compile(r"[A-Z][a-z]++(?:-[A-Za-z]++)++: ")


def read(source: str, settings: Settings) -> Reading:
    diff = _DIFF.search(source)
    lines: list[Span] = []
    comments: list[Span] = []
    for line in _LINE.finditer(source, 0, diff.start() if diff else len(source)):
        if line[0].startswith("#"):
            comments.append(line.span())
        elif not _TRAILER.match(line[0]):
            lines.append(line.span())
    writer = MaskWriter(source)
    write_comment(writer, lines[:1])
    write_comment(writer, lines[1:])
    return Reading(writer.finish(), comments)
