"""From a corpus to counts, models and tables.

>>> from collolint_extractor import build_model, extract, lookup
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collolint_extractor.build import build_model
    from collolint_extractor.corpus import Corpus
    from collolint_extractor.lookups import lookup, lookup_pair
    from collolint_extractor.resources import Resources
    from collolint_extractor.xtract import extract

__all__ = ["Corpus", "Resources", "build_model", "extract", "lookup", "lookup_pair"]
_MODULES = {
    "Corpus": "corpus",
    "Resources": "resources",
    "build_model": "build",
    "extract": "xtract",
    "lookup": "lookups",
    "lookup_pair": "lookups",
}


# Workers and `lookup` start much faster when importing the package does not import Polars.
def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
