"""`collolint check` and `collolint.check`, beside Vale's built-in style. Vale must be on PATH."""

import compileall
import sys
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import COLLOLINT, Bench, Row, Run

import collolint
import collolint_cli

UNCACHED = (COLLOLINT, "check", "--no-cache")
API = (
    "import collolint, pathlib, sys\n"
    "collolint.check(pathlib.Path(sys.argv[1]).read_text('utf-8'), 'markdown')"
)


def run(bench: Bench) -> Iterator[Row]:
    for package in (collolint, collolint_cli):  # As pip does, except in an editable install.
        compileall.compile_dir(package.__path__[0], quiet=1)
    (bench.scratch / ".vale.ini").write_text("[*.md]\nBasedOnStyles = Vale\n")
    paragraphs = bench.paragraphs(1_000_000)
    short = _write(bench.scratch / "short.md", _first(paragraphs, 300))
    yield from _short_file(bench, short)

    book = _first(paragraphs, 100_000)
    file = _write(bench.scratch / "book.md", book)
    one_file, vale = bench.time(*UNCACHED, file), bench.time("vale", file)
    yield _beside_vale("100,000 words in one file", one_file, vale, target=2)
    through_api = bench.time(sys.executable, "-c", API, file)
    yield _beside_vale("the same through `collolint.check`, on one core", through_api, vale)

    tree = _write_tree(bench.scratch / "tree", paragraphs)
    many_files, vale = bench.time(*UNCACHED, tree), bench.time("vale", tree)
    yield _beside_vale("1,000 files of 1,000 words", many_files, vale, target=1)
    filling = bench.time(COLLOLINT, "check", tree, repeats=1)
    yield _beside_vale("the same, filling the cache", filling, vale)
    warm = bench.time(COLLOLINT, "check", tree)
    yield _beside_vale("the same, from the cache", warm, vale, target=4)

    if bench.large:
        file = _write(bench.scratch / "library.md", paragraphs)
        yield _growth("1,000,000 words in one file", bench.time(*UNCACHED, file), one_file)
        for copy in range(10):
            _write_tree(bench.scratch / "forest" / str(copy), paragraphs)
        forest = bench.time(*UNCACHED, bench.scratch / "forest", repeats=1)
        yield _growth("10,000 files of 1,000 words", forest, many_files)
        line = bench.time(*UNCACHED, _write(bench.scratch / "line.md", [" ".join(book)]))
        yield Row("100,000 words on one line", _cost(line))
        file = _write(bench.scratch / "line.md", [" ".join(paragraphs)])
        yield _growth("1,000,000 words on one line", bench.time(*UNCACHED, file), line)

    # Last, because a child process starts with this one's peak of memory.
    call = partial(collolint.check, short.read_text("utf-8"), "markdown")
    seconds = min(timeit.repeat(call, number=1, repeat=20))
    yield Row(
        "`collolint.check` on 300 words, once the models are loaded", f"{seconds * 1000:.0f} ms"
    )


def _short_file(bench: Bench, file: Path) -> Iterator[Row]:
    numpy = bench.time(sys.executable, "-c", "import numpy", repeats=9)
    commands = {
        "one file of 300 words": (*UNCACHED, file),
        "the same, from the cache": (COLLOLINT, "check", file),
        "the same through `collolint.check`": (sys.executable, "-c", API, file),
    }
    for case, command in commands.items():
        ours = bench.time(*command, repeats=9)
        comparison = f"{ours.seconds / numpy.seconds:.1f} times as long (target: at most 3)"
        yield Row(case, _cost(ours), f"`import numpy`: {_cost(numpy)}", comparison)


def _beside_vale(case: str, ours: Run, vale: Run, target: int | None = None) -> Row:
    comparison = f"{vale.seconds / ours.seconds:.1f} times Vale's speed"
    aim = f" (target: {target})" if target else ""
    return Row(case, _cost(ours), f"Vale: {_cost(vale)}", comparison + aim)


def _growth(case: str, large: Run, tenth: Run) -> Row:
    time, memory = large.seconds / tenth.seconds, large.peak_megabytes / tenth.peak_megabytes
    comparison = f"{time:.1f} times the time and {memory:.1f} times the memory of a tenth"
    return Row(case, _cost(large), comparison=comparison)


def _cost(run: Run) -> str:
    return f"{run.seconds:.2f} s, {run.peak_megabytes:.0f} MB"


def _first(paragraphs: list[str], words: int) -> list[str]:
    return next(_documents(paragraphs, words))


def _documents(paragraphs: list[str], words: int) -> Iterator[list[str]]:
    """Yield runs of paragraphs that have this many words on average."""
    document, missing = [], words
    for paragraph in paragraphs:
        document.append(paragraph)
        missing -= len(paragraph.split())
        if missing <= 0:
            yield document
            document, missing = [], missing + words


def _write(file: Path, paragraphs: list[str]) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("# A title\n\n" + "\n\n".join(paragraphs) + "\n", "utf-8")
    return file


def _write_tree(folder: Path, paragraphs: list[str]) -> Path:
    for number, document in enumerate(_documents(paragraphs, 1_000)):
        _write(folder / str(number // 20) / f"{number}.md", document)
    return folder
