"""SARIF 2.1.0, for code scanning."""

import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from collolint.settings.files import absolute
from collolint_cli.check.alerts import Alert, Span
from collolint_cli.check.reporters import Report, annotation

# Square brackets would make a link in a message, and braces a placeholder.
LITERAL = str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> Iterator[str]:
    relations = sorted({alert["relation"] for _, alert in report.alerts()})
    rules = list(map(_rule, relations))
    notifications = [{"level": "error", "message": _message(text)} for text in report.problems]
    run = {
        "tool": {"driver": {"name": "collolint", "version": version("collolint"), "rules": rules}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(*found) for found in report.alerts()],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    yield json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _rule(relation: str) -> dict[str, Any]:
    return {
        "id": relation,
        "shortDescription": _message(f"Unusual {relation} pair"),
        "fullDescription": _message(f"A {relation} pair that writers of English hardly use."),
        "help": _message("Use a suggested word, or add the pair to `accept` in collolint.toml."),
    }


def _result(path: Path, alert: Alert) -> dict[str, Any]:
    artifact = {"uri": _uri(path)}
    # Code scanning needs a region, even where the line is not one of the file's.
    region = _region(alert) if alert["is_file_line"] else {"startLine": 1}
    result = {
        "ruleId": alert["relation"],
        "level": "warning",
        "message": _message(annotation(alert)),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"collolintKey/v1": alert["key"]},
        "properties": {"confidence": alert["confidence"], "fixable": alert["fixable"]},
    }
    if alert["is_file_line"]:
        result["fixes"] = [
            {
                "description": _message(f'Replace "{alert["text"]}" with "{suggestion}"'),
                "artifactChanges": [
                    {"artifactLocation": artifact, "replacements": list(map(_replacement, edits))}
                ],
            }
            for suggestion, edits in zip(alert["suggestions"], alert["fixes"], strict=True)
        ]
    return result


def _replacement(edit: Span) -> dict[str, Any]:
    return {"deletedRegion": _region(edit), "insertedContent": {"text": edit["text"]}}


def _region(span: Span) -> dict[str, int]:
    return {
        "startLine": span["line"],
        "startColumn": span["column"],
        "endLine": span["end_line"],
        "endColumn": span["end_column"],
    }


def _message(text: str) -> dict[str, str]:
    return {"text": text.translate(LITERAL)}


def _uri(path: Path) -> str:
    full = absolute(path)
    if not full.is_relative_to(Path.cwd()):
        return full.as_uri()
    return quote(full.relative_to(Path.cwd()).as_posix(), errors="surrogateescape")
