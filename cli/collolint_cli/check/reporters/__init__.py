"""Output formats. Each module has a `render(report)` that yields lines."""

import importlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collolint_cli.check.alerts import Alert, Result

FORMATS = ("text", "concise", "json", "sarif", "github")
# Control characters, line separators, and the marks that reorder a line.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Report:
    results: Sequence["Result"]
    problems: Sequence[str]
    fixed: int
    excused: int  # By the baseline.

    def alerts(self) -> Iterator[tuple[Path, "Alert"]]:
        return ((result.source.path, alert) for result in self.results for alert in result.alerts)


def render(format_name: str, report: Report) -> Iterator[str]:
    return importlib.import_module(f"{__name__}.{format_name}").render(report)


def printable(text: str) -> str:
    """Keep a file's text or name from starting a line of its own, or driving the terminal."""
    return UNPRINTABLE.sub(" ", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def place(path: Path, alert: "Alert") -> str:
    cell = f":cell {alert['cell']}" if alert["cell"] else ""
    return printable(f"{path}{cell}:{alert['line']}:{alert['column']}")


def annotation(alert: "Alert") -> str:
    """Return the message, led by its place where a viewer of the file's lines cannot find it."""
    if alert["is_file_line"]:
        return alert["message"]
    unit = f"Cell {alert['cell']}, line" if alert["cell"] else "Paragraph"
    return f"{unit} {alert['line']}: {alert['message']}"
