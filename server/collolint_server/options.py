"""The editor's own options. They shape how findings look, never which there are."""

from dataclasses import dataclass
from typing import Self

from lsprotocol.types import DiagnosticSeverity

from collolint.errors import CollolintError

_SEVERITIES = {severity.name.lower(): severity for severity in DiagnosticSeverity}


@dataclass(frozen=True)
class Options:
    severity: DiagnosticSeverity = DiagnosticSeverity.Warning
    dictionary: bool = True

    @classmethod
    def read(cls, sent: object) -> Self:
        """Take the options bare or under "collolint". Whatever is null or missing is a default."""
        table = sent.get("collolint", sent) if isinstance(sent, dict) else None
        given = {k: v for k, v in table.items() if v is not None} if isinstance(table, dict) else {}
        severity = given.get("severity", cls.severity.name.lower())
        dictionary = given.get("dictionary", cls.dictionary)
        if not isinstance(severity, str) or severity not in _SEVERITIES:
            raise CollolintError(f"severity: {severity!r} is not one of {', '.join(_SEVERITIES)}")
        if not isinstance(dictionary, bool):
            raise CollolintError(f"dictionary: {dictionary!r} is not true or false")
        return cls(_SEVERITIES[severity], dictionary)
