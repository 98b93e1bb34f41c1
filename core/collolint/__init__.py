"""Find word pairs that writers of English do not use, and offer those that they do.

>>> import collolint
>>> [(f.text, f.suggestions[0].text) for f in collolint.check("I did a mistake.")]
[('did', 'made')]
"""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from collolint.errors import CollolintError
from collolint.settings import Settings

if TYPE_CHECKING:
    from collolint.checker import Checker
    from collolint.findings import Edit, Finding, Suggestion

__all__ = ["Checker", "CollolintError", "Edit", "Finding", "Settings", "Suggestion", "check"]

# These load NumPy, which a command that its cache can answer never needs.
_LAZY = {"Checker": "checker", "Edit": "findings", "Finding": "findings", "Suggestion": "findings"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def check(
    text: str, format_name: str = "text", settings: Settings | None = None
) -> "list[Finding]":
    """Return the findings in a text, in order. No settings file is read."""
    return _checker(settings or Settings()).check(text, format_name)


@lru_cache(maxsize=4)
def _checker(settings: Settings) -> "Checker":
    from collolint.checker import Checker

    return Checker(settings)
