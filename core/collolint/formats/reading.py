"""Run a format over a source. Formats see only LF line ends, no BOM and no stray marks."""

import importlib
import re

import numpy as np

from collolint.errors import CollolintError
from collolint.formats.mask import BREAK, OPAQUE, SKIP, Reading
from collolint.formats.registry import FORMATS
from collolint.formats.switches import find_switches, silence
from collolint.settings import Settings

MAX_CHARACTERS = 20_000_000

_UNREADABLE = re.compile(f"[{SKIP}{OPAQUE}{BREAK}\ud800-\udfff]")
# Replacing "**S**trong" would break its markup, so such a word is never judged.
_MARKUP_IN_WORD = re.compile(rf"{SKIP}(?<=[^\W_]{SKIP}){SKIP}*+(?=[^\W_])")


def mask_source(source: str, format_name: str, settings: Settings) -> str:
    """Return the prose of a source, less what its `collolint:` comments silence."""
    reading = read_source(source, format_name, settings)
    return silence(reading.masked, source, find_switches(source, reading.comments))


def read_source(source: str, format_name: str, settings: Settings) -> Reading:
    if format_name not in FORMATS:
        raise CollolintError(f"unknown format {format_name!r}: use one of {', '.join(FORMATS)}")
    refuse_oversize(source)
    plain = _UNREADABLE.sub(" ", source).removeprefix("\ufeff")
    if "\r" in plain:
        plain = plain.replace("\r\n", "\n").replace("\r", "\n")
    module = importlib.import_module(f"collolint.formats.{format_name}")
    reading: Reading = module.read(plain, settings)
    masked = _MARKUP_IN_WORD.sub(lambda markup: OPAQUE * len(markup[0]), reading.masked)
    reading = reading._replace(masked=masked)
    return reading if len(plain) == len(source) else _stretch(reading, source)


def refuse_oversize(source: str) -> None:
    if len(source) > MAX_CHARACTERS:
        raise CollolintError(f"the text is over the limit of {MAX_CHARACTERS:,} characters")


def _stretch(reading: Reading, source: str) -> Reading:
    """Put back the places of the BOM and of the LF in each CRLF."""
    codes = np.frombuffer(source.encode("utf-32-le", "surrogatepass"), np.uint32)
    was_read = np.append(source[0] != "\ufeff", (codes[:-1] != 13) | (codes[1:] != 10))
    places = np.append(np.flatnonzero(was_read), len(source))
    masked = np.full(len(source), ord(SKIP), np.uint32)
    masked[was_read] = np.frombuffer(reading.masked.encode("utf-32-le"), np.uint32)
    masked[1:][~was_read[1:] & (masked[:-1] == ord(BREAK))] = ord(BREAK)
    masked[1:][~was_read[1:] & (masked[:-1] == ord(OPAQUE))] = ord(OPAQUE)
    return Reading(
        masked.tobytes().decode("utf-32-le"),
        [(int(places[start]), int(places[end])) for start, end in reading.comments],
        places[list(reading.restarts)].tolist(),
    )
