"""Masked text: the source with everything but prose blanked out, character for character.

A mask is as long as its source, so an offset in one is an offset in the other.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

SKIP = "\x00"
"""Markup that readers do not see, such as the stars of emphasis. Words and pairs run across it."""

OPAQUE = "\x01"
"""Inline code or maths. A run of it is one token, which no pair crosses."""

BREAK = "\x02"
"""The end of a block. Nothing on one side of it bears on a finding on the other."""

Span = tuple[int, int]


class Reading(NamedTuple):
    """What a format makes of a source."""

    masked: str
    comments: Sequence[Span] = ()  # In order. These are searched for `collolint:` switches.
    # Line starts from which the rest reads the same, whatever came before.
    restarts: Sequence[int] = ()


class MaskWriter:
    """Builds a mask from left to right. What is already written stays."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self._pieces: list[str] = []

    def keep(self, end: int) -> None:
        if end > self.position:
            self._pieces.append(self.source[self.position : end])
            self.position = end

    def fill(self, end: int, mark: str) -> None:
        if end > self.position:
            self._pieces.append(mark * (end - self.position))
            self.position = end

    def write(self, masked: str) -> None:
        self._pieces.append(masked)
        self.position += len(masked)

    def finish(self) -> str:
        self.fill(len(self.source), BREAK)
        return "".join(self._pieces)


def blank(pattern: re.Pattern[str], text: str, mark: str) -> str:
    """Overwrite every match with a mark."""
    return pattern.sub(lambda match: mark * len(match[0]), text)


def overwrite(text: str, spans: Iterable[Span], mark: str) -> str:
    """Overwrite spans, which are sorted by their starts, with a mark."""
    writer = MaskWriter(text)
    for start, end in spans:
        writer.keep(start)
        writer.fill(end, mark)
    writer.keep(len(text))
    return writer.finish()


def stand_in(meaning: str, length: int) -> str:
    """Mask an escape or entity. One that spells a letter is opaque, as no fix could keep it."""
    if len(meaning) != 1 or meaning.isalnum() or meaning <= BREAK:
        return OPAQUE * length
    return meaning.ljust(length, SKIP)


def keep_label(link: re.Match[str], start: int, label: str) -> str:
    """Mask a link so that only its label, which stands at `start` in the source, is seen."""
    return (SKIP * (start - link.start()) + label).ljust(len(link[0]), SKIP)


def match_end(pattern: re.Pattern[str], text: str, start: int = 0) -> int:
    """Pass over a match, if there is one at `start`."""
    found = pattern.match(text, start)
    return found.end() if found else start
