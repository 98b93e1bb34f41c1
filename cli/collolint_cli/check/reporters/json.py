"""One JSON array, with a finding on each line."""

import json
from collections.abc import Iterator
from pathlib import Path

from collolint_cli.check.alerts import Alert
from collolint_cli.check.reporters import Report

INTERNAL = ("part", "is_file_line", "excerpt")


def render(report: Report) -> Iterator[str]:
    yield "[" + ",\n ".join(json.dumps(_entry(*found)) for found in report.alerts()) + "]"


def _entry(path: Path, alert: Alert) -> dict[str, object]:
    public = {k: value for k, value in alert.items() if k not in INTERNAL and value is not None}
    return {"path": path.as_posix(), **public}
