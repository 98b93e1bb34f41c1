"""`collolint extract`: Smadja's table of collocations."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from collolint.atomic import replacing
from collolint.errors import CollolintError
from collolint_cli.corpus_options import api_options, corpus_options

if TYPE_CHECKING:
    import polars as pl

FORMATS = ("table", "csv", "json", "parquet")
RANKINGS = (
    *("strength", "spread", "count"),
    *("mutual-information", "log-likelihood", "t-score", "chi-square", "log-dice"),
)


@click.command(
    "extract",
    epilog="""\b
Examples:
  collolint extract papers/ --relation verb-noun --rank log-dice --limit 30
  collolint extract --bundled --word role
  collolint extract corpus.txt.gz --forms --stopwords stop.txt -o table.csv""",
)
@click.argument("corpus", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--bundled", is_flag=True, help="Read the bundled English model instead of a corpus.")
@click.option("--k0", default=1.0, show_default=True, help="The least strength.")
@click.option("--k1", default=1.0, show_default=True, help="Deviations from the level to the peak.")
@click.option("--u0", "--U0", "u0", default=10.0, show_default=True, help="The least spread.")
@click.option("--window", default=5, show_default=True, help="The greatest distance.")
@click.option("--word", "words", multiple=True, metavar="WORD", help="Keep this base word only.")
@click.option(
    "--relation",
    "relations",
    multiple=True,
    metavar="NAME",
    help="Keep this relation only, such as verb-noun or adjective-noun.",
)
@click.option("--rank", type=click.Choice(RANKINGS), help="Sort by this score, not by word.")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Keep the first N rows.")
@click.option(
    "--phrases/--no-phrases",
    default=None,
    help="Add each pair's usual phrase. [default: on, but off with --forms]",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS),
    help="[default: by the suffix of --output, or else table]",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to this file."
)
@corpus_options
def command(
    corpus: tuple[Path, ...],
    bundled: bool,
    format_name: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    """List the collocations of a corpus or a model, by Smadja's Xtract.

    CORPUS is a file, a folder, a glob, - for standard input, or a model from `build`.
    """
    if bundled == bool(corpus):
        raise click.UsageError("Give a corpus, a model or --bundled.")
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    format_name = format_name or (suffix if suffix in FORMATS else "table")
    if format_name == "parquet" and not output and sys.stdout.isatty():
        raise CollolintError("Parquet is not for the terminal; name a file with --output")
    inputs = [path for path in (*corpus, options["stopwords"]) if path and path.exists()]
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise CollolintError(f"{output}: is an input, so it is not replaced")

    from collolint.model.bundle import english_pairs
    from collolint_extractor.xtract import extract

    # The file is opened first, so that a folder that cannot be written to costs no counting.
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as file:
        with api_options(options) as arguments:
            table = extract(english_pairs() if bundled else corpus, **arguments).to_polars()
        file.writelines(_encoded(table, format_name))
    if table.is_empty():
        hint = "a small corpus needs a lower --u0 or --k0"
        click.echo(f"collolint: no pair passes the filters; {hint}", err=True)


def _encoded(table: "pl.DataFrame", format_name: str) -> Iterator[bytes]:
    if format_name == "csv":
        yield table.write_csv(line_terminator="\r\n").encode()
    elif format_name == "json":
        yield f"{table.write_json()}\n".encode()
    elif format_name == "parquet":
        table.write_parquet(buffer := io.BytesIO())
        yield buffer.getvalue()
    else:
        from collolint_cli.columns import aligned

        rows = [table.columns, *([_cell(value) for value in row] for row in table.iter_rows())]
        numbers = [at for at, kind in enumerate(table.dtypes) if kind.is_numeric()]
        yield from (f"{line}\n".encode() for line in aligned(rows, to_right=numbers))


def _cell(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value)
