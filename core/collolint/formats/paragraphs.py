"""Text from a word processor: each line is a paragraph."""

from collolint.formats.mask import BREAK, OPAQUE, Reading
from collolint.settings import Settings

OBJECT = "\ufffc"
"""Stands for a formula, a picture or a character of code."""

LINE_BREAK = "\u2028"
"""A line break within a paragraph."""


def read(source: str, settings: Settings) -> Reading:
    return Reading(source.replace("\n", BREAK).replace(LINE_BREAK, BREAK).replace(OBJECT, OPAQUE))
