"""Turn the command line's paths and options into the things to check."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from collolint.documents import read_bytes, size_limit
from collolint.errors import CollolintError
from collolint.settings import Settings
from collolint.settings.files import absolute, selection_for, settings_for
from collolint_cli.check.walking import OnProblem, is_document, walk

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Source:
    path: Path
    settings: Settings
    piped: bytes | None = None  # What standard input held; `path` is then only a name.

    def read(self) -> bytes:
        return read_bytes(self.path) if self.piped is None else self.piped


@dataclass(frozen=True)
class Inputs:
    names: Sequence[str]
    stdin_filename: Path | None
    force_exclude: bool
    overrides: dict[str, Any]  # Fields of `Settings` that options replace.
    models: tuple[Path, ...]

    @cached_property
    def piped(self) -> bytes | None:
        """One byte too many is enough for the document's reader to refuse it."""
        if STANDARD_INPUT not in self.names:
            return None
        if sys.stdin is None:
            raise CollolintError("standard input is closed")
        return sys.stdin.buffer.read(size_limit(self.stdin_filename or Path()) + 1)

    @property
    def folders(self) -> list[Path]:
        named = (name for name in self.names if name != STANDARD_INPUT)
        return [Path(name) for name in named if os.path.isdir(name)]  # noqa: PTH112

    def sources(self, on_problem: OnProblem) -> list[Source]:
        """Return each file once, however many names or links lead to it, sorted by path."""

        @cache
        def overridden(settings: Settings) -> Settings:
            return replace(settings, **self.overrides, models=settings.models + self.models)

        distinct: dict[str, Source] = {}
        for source in self._find(on_problem):
            real = os.path.realpath(source.path) if source.piped is None else STANDARD_INPUT
            if real not in distinct or os.path.islink(distinct[real].path):  # noqa: PTH114
                distinct[real] = Source(source.path, overridden(source.settings), source.piped)
        return sorted(distinct.values(), key=lambda source: source.path.parts)

    def _find(self, on_problem: OnProblem) -> Iterator[Source]:
        settings_in, selection_in = cache(settings_for), cache(selection_for)
        folders = set(self.folders)
        for name in dict.fromkeys(self.names):
            path, piped = Path(name), None
            if name == STANDARD_INPUT:
                path, piped = self.stdin_filename or path, self.piped
            elif path in folders:
                yield from (Source(*found) for found in walk(path, on_problem))
                continue
            full = absolute(path)
            try:
                if self.force_exclude and str(path) != STANDARD_INPUT:
                    selection = selection_in(full.parent)
                    if not (is_document(full, selection) and selection.admits(full)):
                        continue
                yield Source(path, settings_in(full.parent)[0], piped)
            except CollolintError as error:
                on_problem(path, str(error))
