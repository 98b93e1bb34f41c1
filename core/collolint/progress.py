"""How slow work reports back."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Told what is under way, and the share of it that is done."""
