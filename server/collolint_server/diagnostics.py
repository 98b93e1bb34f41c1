"""Findings as diagnostics."""

from collections.abc import Sequence
from typing import Any

from lsprotocol import types

from collolint.findings import Finding
from collolint_server.options import Options
from collolint_server.text import Text


def diagnostics(
    placed: Sequence[tuple[int, Finding]], text: Text, options: Options
) -> list[dict[str, Any]]:
    """Return plain JSON: each keystroke sends them all, and typed objects cost far more."""
    starts = text.positions([offset + finding.start for offset, finding in placed])
    ends = text.positions([offset + finding.end for offset, finding in placed])
    severity = options.severity.value
    return [
        {
            "range": {
                "start": {"line": start[0], "character": start[1]},
                "end": {"line": end[0], "character": end[1]},
            },
            "severity": severity,
            "code": finding.relation,
            "source": "collolint",
            "message": finding.message,
        }
        for (_, finding), start, end in zip(placed, starts, ends, strict=True)
    ]


def typed_diagnostic(finding: Finding, text: Text, options: Options) -> types.Diagnostic:
    [fields] = diagnostics([(0, finding)], text, options)
    fields.update(range=text.range(finding.start, finding.end), severity=options.severity)
    return types.Diagnostic(**fields)
