"""Turn a source into masked text: see `collolint.formats.mask`."""

from collolint.formats.ignoring import ignore_edit
from collolint.formats.reading import mask_source
from collolint.formats.registry import FORMATS, format_for_language, format_for_path

__all__ = ["FORMATS", "format_for_language", "format_for_path", "ignore_edit", "mask_source"]
