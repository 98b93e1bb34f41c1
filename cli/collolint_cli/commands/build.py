"""`collolint build`: count a corpus into a model."""

from pathlib import Path
from typing import Any

import click

from collolint_cli.corpus_options import api_options, corpus_options


@click.command(
    "build",
    epilog="""\b
Examples:
  collolint build papers/ 'news/*.jsonl.zst' -o field.model
  collolint check --model field.model draft.md""",
)
@click.argument("corpus", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The model to write.",
)
@click.option(
    "--floor",
    default=2,
    show_default=True,
    type=click.IntRange(min=1),
    metavar="N",
    help="Drop the pairs that occur less often.",
)
@click.option("--known-only", is_flag=True, help="Keep only the words of the English lexicon.")
@corpus_options
def command(corpus: tuple[Path, ...], output: Path, **options: Any) -> None:
    """Count a corpus into a model for check, lookup and extract.

    CORPUS is a file, a folder, a glob or - for standard input. In plain text a line is a
    paragraph. Run an interrupted build again, and it goes on from where it was.
    """
    from collolint_extractor.build import build_model

    with api_options(options) as arguments:
        built = build_model(corpus, output, **arguments)
    kind = "pairs" if built.is_typed else "untyped pairs"
    size = built.path.stat().st_size / 1e6
    click.echo(f"Wrote {output}: {built.pairs:,} {kind} from {built.words:,} words, {size:.1f} MB.")
    if built.resumed_shards:
        click.echo(f"{built.resumed_shards:,} of {built.shards:,} shards were already counted.")
