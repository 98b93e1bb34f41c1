"""Workflow commands, which GitHub Actions shows as annotations."""

import os
from collections.abc import Iterator
from pathlib import Path

from collolint.settings.files import absolute
from collolint_cli.check.reporters import Report, annotation, printable

IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
IN_PROPERTY = IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> Iterator[str]:
    for path, alert in report.alerts():
        fields: dict[str, object] = {"file": _from_workspace(path).as_posix()}
        if alert["is_file_line"]:
            fields |= {"line": alert["line"], "endLine": alert["end_line"]}
            if alert["line"] == alert["end_line"]:  # GitHub takes columns only within one line.
                fields |= {"col": alert["column"], "endColumn": alert["end_column"]}
        fields["title"] = f"collolint ({alert['relation']})"
        properties = ",".join(f"{k}={str(v).translate(IN_PROPERTY)}" for k, v in fields.items())
        yield printable(f"::warning {properties}::{annotation(alert).translate(IN_MESSAGE)}")


def _from_workspace(path: Path) -> Path:
    """GitHub looks for the file from the checkout's root, wherever the step runs."""
    workspace, full = os.environ.get("GITHUB_WORKSPACE"), absolute(path)
    return full.relative_to(workspace) if workspace and full.is_relative_to(workspace) else path
