"""The tags of site generators, which stand in Markdown and HTML: Jinja, Liquid, Hugo, MyST."""

import re

from collolint.formats.mask import BREAK, OPAQUE, blank

_TAG = re.compile(rf"\{{(?:\{{[^{{}}{BREAK}]*+\}}|[^{{}}{BREAK}]*+)\}}")


def mask_template_tags(masked: str) -> str:
    return blank(_TAG, masked, OPAQUE)
