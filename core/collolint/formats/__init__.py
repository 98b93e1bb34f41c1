"""Turn a source into masked text: see `collolint.formats.mask`."""

import re

from collolint.formats.mask import BREAK
from collolint.settings import Settings


def mask_source(source: str, format_name: str, settings: Settings) -> str:
    return re.sub(r"\n\s*\n", lambda blank: BREAK * len(blank[0]), source)
