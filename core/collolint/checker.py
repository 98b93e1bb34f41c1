"""Check text under one set of settings."""

from collections.abc import Callable, Sequence

from collolint.findings import Finding
from collolint.formats import mask_source
from collolint.model.bundle import english_analyser, english_pairs
from collolint.model.pairs import PairModel
from collolint.settings import Settings

Progress = Callable[[str, float], None]
"""Told what is under way and the share of it that is done, while the context model is set up."""


class Checker:
    def __init__(self, settings: Settings | None = None, progress: Progress | None = None) -> None:
        self.settings = settings or Settings()
        self.analyser = english_analyser()
        self.models = [english_pairs(), *map(PairModel.load, self.settings.models)]

    @property
    def fingerprint(self) -> str:
        """Changes whenever a model that bears on the findings does."""
        raise NotImplementedError

    def check(self, source: str, format_name: str = "text") -> list[Finding]:
        return self.check_masked([mask_source(source, format_name, self.settings)])[0]

    def check_masked(self, texts: Sequence[str]) -> list[list[Finding]]:
        """Check many masked texts at once, which is much faster than one by one."""
        raise NotImplementedError
