"""HTML's character references, which AsciiDoc shares."""

import re
from html import unescape

from collolint.formats.mask import stand_in

_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,31});")


def mask_entities(masked: str) -> str:
    return _ENTITY.sub(lambda entity: stand_in(unescape(entity[0]), len(entity[0])), masked)
