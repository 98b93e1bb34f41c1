"""`collolint contrast`: the phrases that set collections of text apart."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from collolint.errors import CollolintError

if TYPE_CHECKING:
    from collolint_extractor.contrast import Contrast, Verdict

PATH = click.Path(path_type=Path, readable=False)
SCORES = ("weight", "tags", "meaning", "tf_idf")


@click.command(
    "contrast",
    epilog="""\b
Examples:
  collolint contrast drafts/ papers/
  collolint contrast drafts/ papers/ --length 3 --length 4 --threshold 1.5
  collolint contrast drafts/ papers/ --classify chapter.md""",
)
@click.argument("collections", nargs=-1, required=True, type=PATH)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 3),
    default=1.0,
    show_default=True,
    metavar="WEIGHT",
    help="The least weight of a phrase.",
)
@click.option(
    "--length",
    "lengths",
    type=click.IntRange(2, 5),
    multiple=True,
    metavar="N",
    help="Only phrases of this many words. May be repeated.",
)
@click.option(
    "--limit",
    type=click.IntRange(1, 1000),
    default=20,
    show_default=True,
    metavar="N",
    help="The most phrases to show for each collection.",
)
@click.option(
    "--classify",
    type=PATH,
    metavar="FILE",
    help="Say which collection this reads like, and which phrases decided it.",
)
@click.option("--format", "format_name", type=click.Choice(["text", "json"]), default="text")
def command(
    collections: tuple[Path, ...],
    threshold: float,
    lengths: tuple[int, ...],
    limit: int,
    classify: Path | None,
    format_name: str,
) -> None:
    """List the phrases of 2 to 5 words that set each collection apart.

    Each of two or more COLLECTIONS is a folder, or anything else that `build` reads.
    """
    import json

    from collolint_cli.check.output import note, write_lines
    from collolint_extractor.contrast import Contrast
    from collolint_extractor.corpus import Corpus

    masked = "".join(Corpus(classify, warn=note).texts()) if classify else ""
    distinct = {path.resolve(): path for path in collections}.values()
    texts = {str(path): Corpus(path, warn=note).texts() for path in distinct}
    contrast = Contrast(texts, sorted(set(lengths)) or range(2, 6), threshold)
    if not contrast.phrases:
        raise CollolintError("no phrase sets a collection apart; add text, or lower --threshold")
    if classify:
        try:
            verdict = contrast.classify(masked, limit)
        except CollolintError as error:
            raise CollolintError(f"{classify}: {error}") from error
        record, lines = _verdict_record(verdict), _verdict_lines(classify, verdict)
    else:
        record, lines = _phrase_records(contrast, limit), _phrase_lines(contrast, limit)
    write_lines([json.dumps(record)] if format_name == "json" else lines, sys.stdout)


def _phrase_records(contrast: "Contrast", limit: int) -> Any:
    return [
        {"collection": name, "phrase": phrase.text}
        | {score: round(getattr(phrase, score), 3) for score in SCORES}
        | {"counts": dict(zip(contrast.names, phrase.counts, strict=True))}
        for name in contrast.names
        for phrase in contrast.phrases_of(name)[:limit]
    ]


def _phrase_lines(contrast: "Contrast", limit: int) -> Iterator[str]:
    from collolint_cli.check.reporters import printable
    from collolint_cli.columns import aligned

    for number, (name, size) in enumerate(zip(contrast.names, contrast.sizes, strict=True)):
        yield "\n" * (number > 0) + f"{printable(name)} ({size:,} words)"
        rows = [["phrase", "weight", "tags", "meaning", "tf-idf", "here", "elsewhere"]]
        for phrase in contrast.phrases_of(name)[:limit]:
            scores = (f"{getattr(phrase, score):.2f}" for score in SCORES)
            here = phrase.counts[number]
            rows.append([phrase.text, *scores, f"{here:,}", f"{sum(phrase.counts) - here:,}"])
        lines = aligned(rows, range(1, 7)) if len(rows) > 1 else ["no phrase reaches the threshold"]
        yield from (f"  {line}" for line in lines)


def _verdict_record(verdict: "Verdict") -> Any:
    clues = [{"phrase": clue.phrase.text, "wording": clue.wording} for clue in verdict.clues]
    return {"collection": verdict.collection, "runner_up": verdict.runner_up, "phrases": clues}


def _verdict_lines(path: Path, verdict: "Verdict") -> Iterator[str]:
    from collolint_cli.check.reporters import printable
    from collolint_cli.columns import aligned

    yield printable(f"{path} reads like {verdict.collection}, more than {verdict.runner_up}.")
    if verdict.clues:
        rows = [("phrase", "in the text"), *((c.phrase.text, c.wording) for c in verdict.clues)]
        yield from (f"  {line}" for line in aligned(rows))
