"""Write to the terminal."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from collolint.errors import CollolintError
from collolint_cli.check.reporters import printable


class Problems:
    """Names each cause once on standard error, and remembers the paths that it affects."""

    def __init__(self) -> None:
        self.messages: dict[str, None] = {}
        self.paths: set[Path] = set()

    def add(self, path: Path, message: str) -> None:
        self.paths.add(path)
        if message not in self.messages:
            self.messages[message] = None
            note(message)

    @contextmanager
    def catching(self, path: Path) -> Iterator[None]:
        try:
            yield
        except CollolintError as error:
            self.add(path, str(error))


def note(message: str) -> None:
    click.echo(f"collolint: {printable(message)}", err=True)


def write_lines(lines: Iterable[str], stream: TextIO) -> None:
    has_colour = stream.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    text = "".join(f"{line}\n" for line in lines)
    # A console with a small code page cannot show every word, nor any console a broken file name.
    text = text.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
    click.echo(text, stream, nl=False, color=has_colour)
