"""Read one settings file into values for the fields of `Settings`."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from collolint.errors import CollolintError
from collolint.settings import patterns
from collolint.settings.schema import fault_in

PYPROJECT = "pyproject.toml"
MOST_BYTES = 2**22
OUR_TABLE = re.compile(rb"""tool["' ]*\.["' ]*collolint|\[ *tool *\]|\btool *= *\{""")


def read_table(file: Path) -> dict[str, Any] | None:
    """Return the settings as written, or None for a pyproject.toml that has none of ours."""
    data = _read(file)
    if file.name != PYPROJECT:
        return _parse(data, file)
    # A broken pyproject.toml that is not about us, such as a template, is not our business.
    if not OUR_TABLE.search(data.replace(b"\0", b"")):
        return None
    tools = _parse(data, file).get("tool")
    table = tools.get("collolint") if isinstance(tools, dict) else None
    if not isinstance(table, dict | None):
        raise CollolintError(f"{file}: tool.collolint is not a table")
    return table


def read_fields(file: Path, is_trusted: bool) -> dict[str, Any]:
    """Only the user's own file `is_trusted`: a project's may come from anyone."""
    table = read_table(file) or {}
    for key, value in table.items():
        if fault := fault_in(key, value) or _unusable(key, value, is_trusted):
            raise CollolintError(f"{file}: {fault}")
    fields = {key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}
    fields["models"] = tuple(_model_path(name, file) for name in table.get("models", ()))
    if (name := table.get("context_model")) and os.path.isdir(folder := _located(name, file)):  # noqa: PTH112
        fields["context_model"] = str(folder)
    return fields


def _unusable(key: str, value: Any, is_trusted: bool) -> str | None:
    if key == "context_model" and not is_trusted:
        return "context_model: only your own settings file or --context-model can set this"
    # Windows would connect to the host that such a path names.
    if key == "models" and not is_trusted and any(re.match(r"[\\/][\\/?]", v) for v in value):
        return "models: a project cannot name a network path"
    if key in ("include", "exclude"):
        invalid = (
            f"{key}: {v!r} is not a valid pattern" for v in value if not patterns.is_valid(v)
        )
        return next(invalid, None)
    return None


def _model_path(name: str, file: Path) -> Path:
    path = _located(name, file)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for some bad names.)
        raise CollolintError(f"{file}: models: there is no file {name!r}")
    return path


def _located(name: str, file: Path) -> Path:
    return file.parent / os.path.expanduser(name)  # noqa: PTH111 (Path's raises for unknown users.)


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise CollolintError(f"{file}: cannot read: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise CollolintError(f"{file}: a settings file can have at most {MOST_BYTES >> 20} MiB")
    return data


def _parse(data: bytes, file: Path) -> dict[str, Any]:
    from collolint.documents import decode

    try:
        return tomllib.loads(decode(data, str(file)))
    except (ValueError, RecursionError) as error:
        raise CollolintError(f"{file}: not valid TOML: {error}") from error
