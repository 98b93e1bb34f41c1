"""A document's text, and the one place where offsets and the protocol's positions meet."""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from lsprotocol import types

from collolint.arrays import Ints
from collolint.positions import LINE_END

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
# From each of these code points on, a character takes one more unit.
_WIDENS_AT: dict[str, tuple[int, ...]] = {
    types.PositionEncodingKind.Utf8: (0x80, 0x800, 0x10000),
    types.PositionEncodingKind.Utf16: (0x10000,),
    types.PositionEncodingKind.Utf32: (),
}


class Text:
    """An edit scans only what it inserts, so a long document or line costs little more."""

    def __init__(self, source: str, encoding: str) -> None:
        self.source = ""
        self._widens_at = np.array(_WIDENS_AT[encoding], np.uint32)
        self._line_starts = np.zeros(1, int)
        self._extra_units = np.zeros(0, int)  # A character's offset for each unit after its first.
        self.replace(0, 0, source)

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            self.replace(*self.span(change.range), change.text)
        else:
            self.replace(0, len(self.source), change.text)

    def replace(self, start: int, end: int, text: str) -> None:
        # Editors can hold half an emoji, which no encoder takes. Its stand-in is just as wide.
        text = _HALF_CHARACTER.sub("\ufffd", text)
        self.source = "".join((self.source[:start], text, self.source[end:]))
        shift = len(text) - (end - start)

        points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        wide = np.flatnonzero(points >= 0x80)
        extra = np.repeat(wide, self._widens_at.searchsorted(points[wide], "right"))
        self._extra_units = _splice(self._extra_units, start, end, extra + start, shift)

        # The edit can join or part a CRLF at either of its ends.
        last = start + len(text)
        line_ends = LINE_END.finditer(self.source, max(start - 1, 0), last + 1)
        starts = np.array([found.end() for found in line_ends if found.end() <= last], int)
        self._line_starts = _splice(self._line_starts, max(start, 1), end + 1, starts, shift)

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._line_starts):
            return len(self.source)
        start, end = int(self._line_starts[position.line]), len(self.source)
        if position.line + 1 < len(self._line_starts):
            end = int(self._line_starts[position.line + 1])
            end -= 2 if self.source.endswith("\r\n", start, end) else 1
        wanted = self._units(start) + position.character
        return start + bisect_right(range(start + 1, end + 1), wanted, key=self._units)

    def span(self, between: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(between.start), self.offset(between.end)))
        return start, end

    def positions(self, offsets: Sequence[int]) -> list[tuple[int, int]]:
        """Return the line and the column of each offset."""
        at = np.array(offsets, int)
        lines = self._line_starts.searchsorted(at, "right") - 1
        columns = self._units(at) - self._units(self._line_starts[lines])
        return list(zip(lines.tolist(), columns.tolist(), strict=True))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(*(types.Position(*place) for place in self.positions((start, end))))

    def _units(self, offsets: int | Ints) -> Ints:
        return offsets + self._extra_units.searchsorted(offsets)


def _splice(offsets: Ints, start: int, end: int, fresh: Ints, shift: int) -> Ints:
    low, high = offsets.searchsorted((start, end))
    return np.concatenate((offsets[:low], fresh, offsets[high:] + shift))
