"""The tags of site generators, which stand in Markdown and HTML: Jinja, Liquid, Hugo, MyST."""

import re

from collolint.formats.mask import BREAK, OPAQUE, blank

_INSIDE = rf"[^{{}}{BREAK}]*+"
_TAG = re.compile(
    rf"\{{(?:\{{{_INSIDE}\}}|(?:[^\w\s{{}}{BREAK}]| [.#]|[\w-]++=){_INSIDE}|[\w:.-]*+)\}}"
)


def mask_template_tags(masked: str) -> str:
    return blank(_TAG, masked, OPAQUE)
