"""Check a table of settings against the published schema, with messages that name the key."""

import json
from functools import cache
from pathlib import Path
from typing import Any

SCHEMA_FILE = Path(__file__).with_name("schema.json")
TYPES = {
    "array": (list, "a list in square brackets"),
    "boolean": (bool, "true or false"),
    "string": (str, "a string in quotes"),
}


@cache
def rules() -> dict[str, Any]:
    return json.loads(SCHEMA_FILE.read_bytes())["properties"]


def fault_in(key: str, value: object) -> str | None:
    """Return what is wrong with a setting. Importing jsonschema would take longer than a check."""
    if key not in rules():
        from difflib import get_close_matches

        close = get_close_matches(key.lower(), rules(), 1)
        hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(rules())}"
        return f"unknown key {key!r}; {hint}"
    fault = _mismatch(value, rules()[key])
    return fault and f"{key}: {fault}"


def _mismatch(value: object, rule: dict[str, Any]) -> str | None:
    kind, description = TYPES[rule["type"]]
    if "enum" in rule and value not in rule["enum"]:
        return f"{value!r:.60} is not one of {', '.join(rule['enum'])}"
    if not isinstance(value, kind):
        return f"{value!r:.60} is not {description}"
    if isinstance(value, str) and not value.strip():
        return "a string is empty"
    if isinstance(value, list):
        return next(filter(None, (_mismatch(item, rule["items"]) for item in value)), None)
    return None
