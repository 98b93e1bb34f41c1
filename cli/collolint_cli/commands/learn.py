"""`collolint learn`: record a project's own terms, pairs and words."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from collolint.atomic import replacing
from collolint.errors import CollolintError

if TYPE_CHECKING:
    from collolint_extractor.learning import Lesson

SHOWN = 12


@click.command("learn", epilog="Example: collolint learn README.md docs")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Print what would be learned, and write nothing.")
def command(paths: tuple[Path, ...], dry_run: bool) -> None:
    """Learn a project's own terms and pairs, so that they are no longer flagged.

    PATHS are files and folders, read as `check` reads them; the default is the current folder. The
    result replaces collolint-learned.toml in the project's root.
    """
    from collolint.settings.files import LEARNED_FILE_NAME, settings_for
    from collolint_cli.check.output import write_lines
    from collolint_cli.check.reporters import printable
    from collolint_extractor.learning import learn

    paths = paths or (Path(),)
    documents = list(_documents(paths))
    root = _root(paths)
    lesson, file = learn(documents, settings_for(root)[0]), root / LEARNED_FILE_NAME
    file = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    if file.is_symlink() and not file.resolve().is_relative_to(root.resolve()):
        raise CollolintError(f"{file}: is a link out of the project, so it is not replaced")
    if not dry_run:
        with replacing(file) as stream:
            stream.write(lesson.learned.to_toml().encode())
    outcome = "Wrote nothing." if dry_run else f"Wrote {printable(str(file))}."
    write_lines([*_summary(lesson), outcome], sys.stdout)


def _documents(paths: Sequence[Path]) -> Iterator[str]:
    """A named path that cannot be read is an error, as the file would lose what it taught."""
    from collolint.documents import read_document
    from collolint.formats import mask_source
    from collolint.formats.mask import BREAK
    from collolint_cli.check.output import note
    from collolint_cli.check.sources import Inputs

    def on_problem(path: Path, message: str) -> None:
        if path in paths:
            raise CollolintError(message)
        note(f"skipped {message}")

    for source in Inputs(list(map(str, paths)), None, False, {}, ()).sources(on_problem):
        try:
            parts = read_document(source.read(), source.path).parts
            yield BREAK.join(mask_source(p.text, p.format_name, source.settings) for p in parts)
        except CollolintError as error:
            on_problem(source.path, f"{source.path}: {str(error).removeprefix(f'{source.path}: ')}")


def _root(paths: Sequence[Path]) -> Path:
    """Return a folder in which `check` will find the file, for all of the paths."""
    from collolint.settings.files import LEARNED_FILE_NAME, absolute, settings_file_in

    common = Path(os.path.commonpath([absolute(p if p.is_dir() else p.parent) for p in paths]))
    for folder in (common, *common.parents):
        is_marked = any(os.path.lexists(folder / name) for name in (LEARNED_FILE_NAME, ".git"))
        if is_marked or settings_file_in(folder):
            return folder
    return Path.cwd() if common.is_relative_to(Path.cwd()) else common


def _summary(lesson: "Lesson") -> Iterator[str]:
    import textwrap

    from collolint_cli.check.reporters import counted

    learned = lesson.learned
    pairs = [entry for entries in learned.pairs.values() for entry in entries]
    yield f"Read {counted(lesson.words, 'word')} in {counted(lesson.files, 'file')}."
    for kind, entries in (("term", learned.terms), ("pair", pairs), ("word", learned.words)):
        if entries:
            commonest = sorted(entries, key=lambda entry: (-entry.count, entry.text))[:SHOWN]
            texts = ", ".join(dict.fromkeys(entry.text for entry in commonest))
            yield f"Learned {counted(len(entries), kind)}{', such as' * (len(entries) > SHOWN)}:"
            yield textwrap.indent(textwrap.fill(texts, 96, break_on_hyphens=False), "  ")
    if not (learned.terms or pairs or learned.words):
        yield "Learned nothing: no term or pair of the project's own recurs across files."
    if lesson.mistakes:
        yield "Not learned, as these look wrong (the `accept` setting overrules this):"
    for mistake in lesson.mistakes:
        extent = f"{mistake.count:,} times in {mistake.files:,} files"
        yield f'  "{mistake.pair}", {extent}; the corpus has "{mistake.better}"'
