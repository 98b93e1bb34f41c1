"""The baseline: findings that a project lives with, identified by content."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from collolint.atomic import replacing
from collolint.documents import decode, read_bytes
from collolint.errors import CollolintError
from collolint_cli.check.alerts import Alert, Result

DEFAULT_FILE = Path("collolint-baseline.json")
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Baseline:
    file: Path
    # For each path from the baseline's folder, "KEY PAIR" once for each finding. Only the key is
    # compared: the pair is there for whoever reviews a change.
    entries: dict[str, list[str]]

    @classmethod
    def load(cls, file: Path, may_be_absent: bool = False) -> Self:
        if not file.exists():
            if may_be_absent:
                return cls(file, {})
            raise CollolintError(f"{file}: there is no such baseline; --write-baseline makes one")
        text = decode(read_bytes(file), str(file))
        if may_be_absent and not text.strip():
            return cls(file, {})
        try:
            content = json.loads(text)
            version = content["collolint_baseline"]
            if version != FORMAT_VERSION:
                raise CollolintError(
                    f"{file}: the baseline has format {version!r:.20}, "
                    f"and this release reads {FORMAT_VERSION}"
                )
            entries = content["files"]
            if not all(isinstance(found, list) for found in entries.values()):
                raise TypeError
            return cls(file, {name: list(map(str.strip, found)) for name, found in entries.items()})
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            place = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
            raise CollolintError(f"{file}: damaged{place}, or not a collolint baseline") from error

    def only_new(self, results: Sequence[Result]) -> list[Result]:
        """Each entry excuses one finding: in its file, or, once that is gone, in any other."""
        of_moved_files = _keys(
            entry for name, found in self.entries.items() if self._is_gone(name) for entry in found
        )
        return [
            replace(result, alerts=self._new_in(result, of_moved_files))
            if result.alerts
            else result
            for result in results
        ]

    def write(
        self, results: Sequence[Result], walked: Sequence[Path], failed: Iterable[Path]
    ) -> None:
        """Record the results. Files that this run could not, or was not asked to, check stay."""
        covered, unknown = {*map(self._full, walked)}, {*map(self._full, failed)}

        def stays(name: str) -> bool:
            path = self._full(self.file.parent / name)
            lineage = [path, *path.parents]
            is_settled = unknown.isdisjoint(lineage) and not covered.isdisjoint(lineage)
            return not (is_settled or self._is_gone(name))

        entries = {name: found for name, found in self.entries.items() if stays(name)}
        for result in results:
            found = sorted(f"{alert['key']} {alert['pair']}" for alert in result.alerts)
            entries[self._name(result.source.path)] = found
        files = {name: found for name, found in sorted(entries.items()) if found}
        content = json.dumps({"collolint_baseline": FORMAT_VERSION, "files": files}, indent=2)
        with replacing(self.file) as file:
            file.write(f"{content}\n".encode())

    def _new_in(self, result: Result, of_moved_files: Counter[str]) -> list[Alert]:
        known = self.entries.get(self._name(result.source.path))
        excuses = of_moved_files if known is None else _keys(known)
        new = []
        for alert in result.alerts:
            if excuses[alert["key"]] > 0:
                excuses[alert["key"]] -= 1
            else:
                new.append(alert)
        return new

    def _is_gone(self, name: str) -> bool:
        try:
            (self.file.parent / name).lstat()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return True
        except OSError:  # A closed folder may still hold it.
            pass
        return False

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(self._full(path), self._full(self.file.parent))).as_posix()

    @staticmethod
    def _full(path: Path) -> Path:
        return Path(os.path.realpath(path))


def _keys(entries: Iterable[str]) -> Counter[str]:
    return Counter(entry.partition(" ")[0] for entry in entries)
