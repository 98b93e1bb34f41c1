"""Add a pair to `accept` in a settings file, and leave the rest of the file as it is."""

from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from collolint.atomic import replacing
from collolint.documents import read_bytes, read_document
from collolint.errors import CollolintError
from collolint.settings.files import SETTINGS_FILE_NAMES, settings_file_for, user_settings_file
from collolint.settings.reading import PYPROJECT, read_fields
from collolint.settings.schema import fault_in
from collolint_server.difference import difference
from collolint_server.places import Place


def accept(pair: str, place: Place | None) -> None:
    """Accept a pair in a place's project or, with no place, in the user's own settings."""
    if fault := fault_in("accept", [pair]):
        raise CollolintError(fault)
    file = _project_file(place) if place else user_settings_file()
    data = b""
    if file.exists():
        # This also refuses a broken file, with the cause.
        if pair in read_fields(file, is_trusted=place is None).get("accept", ()):
            return
        data = read_bytes(file)
    document = read_document(data, file)
    source = document.parts[0].text
    try:
        edited = document.edited([[difference(source, _with_pair(source, pair, file))]])
        file.parent.mkdir(parents=True, exist_ok=True)
    except (TOMLKitError, OSError) as error:
        raise CollolintError(f"{file}: cannot write: {error}") from error
    with replacing(file) as stream:
        stream.write(edited)


def _project_file(place: Place) -> Path:
    if not (place.path or place.root):
        raise CollolintError("this buffer belongs to no project: save it, or open a folder")
    return settings_file_for(place.folder) or (place.root or place.folder) / SETTINGS_FILE_NAMES[0]


def _with_pair(source: str, pair: str, file: Path) -> str:
    # tomlkit keeps the line ends that it reads, but adds only LF.
    is_crlf = "\r\n" in source and source.count("\r\n") == source.count("\n")
    toml: Any = tomlkit.parse(source.replace("\r\n", "\n") if is_crlf else source)
    table = toml["tool"]["collolint"] if file.name == PYPROJECT else toml
    if "accept" in table:
        table["accept"].append(pair)
    else:
        table["accept"] = [pair]
    return tomlkit.dumps(toml).replace("\n", "\r\n" if is_crlf else "\n")
