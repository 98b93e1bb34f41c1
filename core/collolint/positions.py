"""Convert between offsets and lines. Both count code points from zero."""

import re
from bisect import bisect_right

LINE_END = re.compile(r"\r\n?|\n")
"""A form feed or U+2028 ends no line, unlike in `str.splitlines`."""


class LineIndex:
    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(end.end() for end in LINE_END.finditer(text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def offset(self, line: int, column: int) -> int:
        """A column past the end of its line means that end, and likewise for the text."""
        if line >= len(self.starts):
            return len(self.text)
        return min(self.starts[line] + column, self._end(line))

    def line(self, number: int) -> str:
        """Return a line without its line end."""
        return self.text[self.starts[number] : self._end(number)]

    def _end(self, line: int) -> int:
        if line + 1 == len(self.starts):
            return len(self.text)
        following = self.starts[line + 1]
        return following - 1 - self.text.endswith("\r\n", 0, following)
