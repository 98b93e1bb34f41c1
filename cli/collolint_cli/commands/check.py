"""`collolint check`: report, and perhaps fix, unusual word pairs."""

from pathlib import Path
from typing import Any, get_args

import click

from collolint.settings import Sensitivity
from collolint_cli.check.reporters import FORMATS
from collolint_cli.check.tuning import tune_process

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command("check", epilog="Example: collolint check --fix README.md docs")
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS),
    default="text",
    help="How to print the findings.",
)
@click.option("--fix", is_flag=True, help="Apply the fixes that are safe.")
@click.option("--unsafe-fixes", is_flag=True, help="Apply every first suggestion.")
@click.option("--diff", is_flag=True, help="Show the fixes as a diff, and change nothing.")
@click.option("--exit-zero", is_flag=True, help="Exit with status 0 even if there are findings.")
@click.option(
    "--sensitivity",
    type=click.Choice(get_args(Sensitivity)),
    help="Higher finds more errors, and raises more false alarms.",
)
@click.option(
    "--context/--no-context",
    default=None,
    help="Also ask a masked language model, which is downloaded once.",
)
@click.option(
    "--context-model",
    metavar="NAME",
    help="The folder, or the name on the Hugging Face hub, of that model. Implies --context.",
)
@click.option(
    "--model",
    "models",
    type=FILE,
    multiple=True,
    help="Add a model from `collolint build`. May be repeated.",
)
@click.option("--baseline", type=FILE, help="Report only the findings that this file lacks.")
@click.option(
    "--write-baseline",
    is_flag=True,
    help="Record today's findings in the baseline (by default collolint-baseline.json).",
)
@click.option(
    "--stdin-filename",
    type=FILE,
    help="The path that gives standard input its format and settings.",
)
@click.option(
    "--force-exclude",
    is_flag=True,
    help="Skip even named files if they are excluded, or of an unknown format.",
)
@click.option("--no-cache", is_flag=True, help="Neither read nor write cached findings.")
@click.pass_context
def command(
    invocation: click.Context,
    /,
    paths: tuple[str, ...],
    stdin_filename: Path | None,
    force_exclude: bool,
    sensitivity: Sensitivity | None,
    context: bool | None,
    context_model: str | None,
    models: tuple[Path, ...],
    **options: Any,
) -> None:
    """Check files and folders for unusual word pairs.

    Each of PATHS is a file, a folder, or - for standard input; the default is the current folder.
    The exit status is 0 when clean, 1 on findings, and 2 if something could not be checked.
    """
    tune_process()
    from collolint_cli.check.run import Options, Run
    from collolint_cli.check.sources import STANDARD_INPUT, Inputs

    names = paths or (STANDARD_INPUT if stdin_filename else ".",)
    if "" in names:
        raise click.UsageError("a path is empty")
    if stdin_filename and STANDARD_INPUT not in names:
        raise click.UsageError("--stdin-filename needs - among the paths")
    if options["diff"] and (options["write_baseline"] or options["format_name"] != "text"):
        raise click.UsageError("--diff cannot be used with --write-baseline or --format")
    if context is None and context_model:
        context = True
    given = {"sensitivity": sensitivity, "context": context, "context_model": context_model}
    overrides = {field: value for field, value in given.items() if value is not None}
    inputs = Inputs(names, stdin_filename, force_exclude, overrides, models)
    invocation.exit(Run(inputs, Options(**options)).execute())
