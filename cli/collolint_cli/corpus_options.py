"""The options and the progress bar that `build` and `extract` share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

_OPTIONS = (
    click.option(
        "--forms", is_flag=True, help="Count words as written, with no tagger, in any language."
    ),
    click.option(
        "--stopwords",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="With --forms: words that a pair may span but not hold.",
    ),
    click.option(
        "--segment/--no-segment",
        default=None,
        help="Split text that has no spaces into words. By default the text itself tells.",
    ),
    click.option(
        "--field",
        default="text",
        show_default=True,
        metavar="NAME",
        help="The field of JSON Lines or Parquet that holds the text.",
    ),
    click.option(
        "--memory",
        default="2GB",
        show_default=True,
        metavar="SIZE",
        help="Spill counts to disk to stay under this, in all processes together.",
    ),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help="Cores to count on. [default: all that the memory allows]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Count on this Dask cluster."),
    click.option(
        "--work-folder",
        type=click.Path(path_type=Path, exists=True, file_okay=False),
        help="Where to keep shards and spilled counts.",
    ),
)


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def api_options(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a command's options as the Python API takes them, and show progress meanwhile."""
    from collolint_extractor.resources import Resources

    limits = {name: options.pop(name) for name in ("memory", "jobs", "scheduler", "work_folder")}
    options["stopwords"] = options["stopwords"] or ()
    if not sys.stderr.isatty():
        yield options | {"resources": Resources(**limits, warn=_warn)}
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        bar.add_task("Reading", total=None)

        def show(stage: str, share: float | None) -> None:
            bar.tasks[0].total = None if share is None else 1.001  # Full, it would stop its clock.
            bar.update(bar.task_ids[0], description=stage, completed=share or 0)

        yield options | {"resources": Resources(**limits, warn=_warn, progress=show)}


def _warn(message: str) -> None:
    # Rich wraps sys.stderr while it draws, and puts what is printed there above the bar.
    print(f"collolint: {message}", file=sys.stderr)
