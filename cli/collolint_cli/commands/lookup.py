"""`collolint lookup`: a word's collocates, or one pair's evidence."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from collolint.errors import CollolintError

if TYPE_CHECKING:
    from collolint.learned import Entry
    from collolint_extractor.lookups import PairEvidence, Reading, Sketch

BAR_WIDTH = 40
_SCORE_NAMES = {"t_score": "t-score", "chi_square": "chi-square", "log_dice": "logDice"}


@click.command(
    "lookup",
    epilog="""\b
Examples:
  collolint lookup decision
  collolint lookup play role --plot role.png
  collolint lookup "turn on" light""",
)
@click.argument("word")
@click.argument("partner", required=False, metavar="[WORD]")
@click.option(
    "--model",
    "paths",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Look in this model, not in the bundled one and the project's. Repeatable.",
)
@click.option(
    "--limit",
    default=8,
    show_default=True,
    type=click.IntRange(min=1),
    metavar="N",
    help="Collocates for each relation; four times as many where there are no relations.",
)
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw a pair's counts by distance as PNG, SVG or PDF.",
)
def command(
    word: str, partner: str | None, paths: tuple[Path, ...], limit: int, plot: Path | None
) -> None:
    """Show the words that go with a word, or the evidence for a pair of words."""
    from collolint.model.bundle import english_pairs
    from collolint.model.pairs import PairModel
    from collolint.settings.files import settings_for
    from collolint_extractor.lookups import UnknownWordError, lookup, lookup_pair

    if plot and partner is None:
        raise CollolintError("--plot draws a pair: give two words")
    settings, _ = settings_for(Path.cwd())
    models = [*map(PairModel.load, paths)] or [
        english_pairs(),
        *map(PairModel.load, settings.models),
    ]
    learned = _learned_entries(settings.learned, [word] if partner is None else [word, partner])
    try:
        if partner is None:
            most = limit * 4 if all(model.untyped for model in models) else limit
            lines = list(_sketch_lines(lookup(word, models, most)))
        else:
            evidence = lookup_pair(word, partner, models)
            lines = list(_pair_lines(evidence))
            if plot:
                evidence.plot(plot)
    except UnknownWordError:
        if plot or not learned:
            raise
        lines = []
    if learned:
        rows = [(entry.text, f"{entry.count:,}") for entry in learned[:limit]]
        lines += ["", *_section("in this project", rows)]
    click.echo("\n".join(lines).strip("\n"))


def _learned_entries(path: Path | None, words: list[str]) -> "list[Entry]":
    """Return the project's own terms and pairs that hold all the words."""
    from collolint.learned import Learned
    from collolint_extractor.lemmas import possible_lemmas

    if path is None:
        return []
    learned = Learned.load(path)
    found = [
        {entry for lemma in possible_lemmas(word) for entry in learned.entries_with(lemma)}
        for word in words
    ]
    return sorted(set.intersection(*found), key=lambda entry: (-entry.count, entry.text))


def _section(heading: str, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    from collolint_cli.columns import aligned

    yield click.style(heading, bold=True)
    yield from (f"  {line}" for line in aligned(rows, to_right=[1]))


def _sketch_lines(sketch: "Sketch") -> Iterator[str]:
    from collolint.model.pairs import Untyped

    others = f" (see also: {', '.join(sketch.other_lemmas)})" if sketch.other_lemmas else ""
    yield click.style(sketch.lemma, bold=True, underline=True) + others
    for group in sketch.groups:
        rows = []
        for collocate in group.collocates:
            pair, is_untyped = collocate.usage.pair, isinstance(group.relation, Untyped)
            name = collocate.word if is_untyped else str(pair)
            rows.append((name, f"{collocate.usage.count:,}", collocate.phrase))
        yield ""
        yield from _section(group.heading, rows)


def _pair_lines(evidence: "PairEvidence") -> Iterator[str]:
    if not evidence.readings:
        rarer = f" (it keeps the pairs seen {evidence.floor} times or more)" * (evidence.floor > 1)
        yield f"The model has no pair of {evidence.base} and {evidence.collocate}{rarer}."
    for reading in evidence.readings:
        yield ""
        yield from _reading_lines(reading)


def _reading_lines(reading: "Reading") -> Iterator[str]:
    from collolint_cli.columns import aligned

    heading = f"{reading.pair} ({reading.pair.relation.label})"
    scores = [
        (_SCORE_NAMES.get(name, name.replace("_", " ")), f"{score:,.2f}")
        for name, score in reading.scores.items()
    ]
    if reading.phrase:
        heading += f': "{reading.phrase}"'
    yield from _section(heading, [("count", f"{reading.count:,}"), *scores])
    highest = max(reading.by_distance.values())
    bars = [("distance", "count", f"from {reading.base} to {reading.collocate}")]
    for distance, count in reading.by_distance.items():
        bar = "█" * round(BAR_WIDTH * count / highest) or "▏" * bool(count)
        peak = " peak" * (distance in reading.usual_distances)
        bars.append((f"{distance:+}", f"{count:,}", bar + peak))
    yield ""
    yield from (f"  {line}" for line in aligned(bars, to_right=[0, 1]))
