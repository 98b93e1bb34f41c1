"""Apply first suggestions to a document."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from collolint.atomic import replacing
from collolint.documents import read_document
from collolint.errors import CollolintError
from collolint.findings import Edit
from collolint.positions import LineIndex
from collolint_cli.check.alerts import Alert, Result, Span
from collolint_cli.check.results import digest_of
from collolint_cli.check.sources import Source


@dataclass(frozen=True)
class Fix:
    source: Source
    before: bytes
    after: bytes
    count: int

    def save(self) -> Source:
        """Return the source as it now is."""
        path = self.source.path
        if self.source.piped is not None:
            return replace(self.source, piped=self.after)
        if not os.access(path, os.W_OK):
            raise CollolintError(f"{path}: cannot fix: the file is read-only")
        with replacing(path) as file:
            file.write(self.after)
        return self.source


def plan_fix(result: Result, is_unsafe: bool) -> Fix | None:
    alerts = [a for a in result.alerts if a["fixes"] and (is_unsafe or a["fixable"])]
    if not alerts:
        return None
    source = result.source
    if source.piped is None and not source.path.is_file():
        raise CollolintError(f"{source.path}: cannot fix: not a regular file")
    before = source.read()
    if digest_of(before) != result.digest:
        raise CollolintError(f"{source.path}: cannot fix: the file changed while it was checked")
    document = read_document(before, source.path)
    if not document.is_writable:
        return None
    chosen = without_conflicts(alerts)
    indexes = [LineIndex(part.text) for part in document.parts]
    edits: list[list[Edit]] = [[] for _ in document.parts]
    for alert in chosen:
        spans = sorted(alert["fixes"][0], key=_start)
        edits[alert["part"]] += [_edit(span, indexes[alert["part"]]) for span in spans]
    return Fix(source, before, document.edited(edits), len(chosen))


def without_conflicts(alerts: Sequence[Alert]) -> list[Alert]:
    """Of fixes that overlap, keep the surest. The alerts are in the order of the text."""
    chosen: list[Alert] = []
    for alert in alerts:
        rivals = 0
        while rivals < len(chosen) and _reaches(chosen[-1 - rivals], alert):
            rivals += 1
        first = len(chosen) - rivals
        if all(alert["confidence"] > rival["confidence"] for rival in chosen[first:]):
            chosen[first:] = [alert]
    return chosen


def _reaches(earlier: Alert, later: Alert) -> bool:
    end = max((span["end_line"], span["end_column"]) for span in earlier["fixes"][0])
    return earlier["part"] == later["part"] and end > min(map(_start, later["fixes"][0]))


def _start(span: Span) -> tuple[int, int]:
    return span["line"], span["column"]


def _edit(span: Span, lines: LineIndex) -> Edit:
    start = lines.offset(span["line"] - 1, span["column"] - 1)
    return Edit(start, lines.offset(span["end_line"] - 1, span["end_column"] - 1), span["text"])
