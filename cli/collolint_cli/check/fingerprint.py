"""Digest everything but a file's own bytes that bears on its findings."""

import mmap
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import xxhash

import collolint
import collolint_cli
from collolint.model.bundle import bundle_folder
from collolint.settings import Settings
from collolint_cli.check.judging import checker_for


@cache
def fingerprint(settings: Settings) -> str:
    """Files count by their contents, so that models need not be loaded and a cache can move."""
    files = [*settings.models, *filter(None, [settings.learned])]
    parts = [
        _program(),
        repr(replace(settings, include=(), exclude=(), models=(), learned=None)),
        *map(_file_digest, files),
        # Only the checker knows which weights the context model's name stands for.
        checker_for(settings, True).fingerprint if settings.context else "",
    ]
    return xxhash.xxh3_128_hexdigest(ascii(parts).encode())


@cache
def _program() -> list[str]:
    packages = (Path(package.__path__[0]) for package in (collolint, collolint_cli))
    code = [file for package in packages for file in sorted(package.rglob("*.py"))]
    # The parsers are libraries. Listing them is much quicker than asking importlib.metadata.
    libraries = sorted(p.name for p in Path(xxhash.__file__).parents[1].glob("*.dist-info"))
    models = sorted(bundle_folder().glob("*"))
    return [sys.version, *libraries, *map(_file_digest, code + models)]


def _file_digest(path: Path) -> str:
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return xxhash.xxh3_128_hexdigest(data)
    except (OSError, ValueError) as error:  # Whatever loads the file will name the cause.
        return type(error).__name__
