"""`collolint segment`: split text that has no spaces into words."""

import itertools
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from collolint.errors import CollolintError

if TYPE_CHECKING:
    from collolint_extractor.segmentation import Word

PATH = click.Path(path_type=Path, readable=False)


@click.command(
    "segment",
    epilog="""\b
Examples:
  collolint segment notes.txt --corpus news.txt.xz
  collolint segment book.txt --known words.txt --plot gain.png --words""",
)
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option(
    "--corpus",
    multiple=True,
    type=PATH,
    help="Also learn from this, which is anything that `build` reads. May be repeated.",
)
@click.option(
    "--width",
    type=click.Choice([*"123456", "word"]),
    default="1",
    show_default=True,
    help="The characters on each side over which boundary entropy is taken, or one word.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(min=0),
    metavar="BITS",
    help="The least boundary entropy of a word. [default: 0.9]",
)
@click.option(
    "--known",
    type=PATH,
    metavar="WORDS",
    help="A file of some words, by which information gain chooses the threshold.",
)
@click.option("--plot", type=PATH, help="With --known: draw the gain by threshold in this image.")
@click.option("--words", is_flag=True, help="Print the lexicon and its scores, not the text.")
def command(
    files: tuple[Path, ...],
    corpus: tuple[Path, ...],
    width: str,
    threshold: float | None,
    known: Path | None,
    plot: Path | None,
    words: bool,
) -> None:
    """Split text that has no spaces into words, line for line, with no dictionary.

    It learns the words from FILES, which are plain text or - for standard input, and any corpus.
    """
    if plot and not known:
        raise click.UsageError("--plot needs --known")
    if known and threshold is not None:
        raise click.UsageError("--known chooses the threshold, so leave out --threshold")

    from collolint.formats.mask import BREAK
    from collolint_cli.check.output import note
    from collolint_extractor.corpus import Corpus
    from collolint_extractor.segmentation import Segmenter
    from collolint_extractor.segmentation.gain import GainPlot

    drawing = plot and GainPlot(plot)
    lines = [line for file in files for line in _lines(file)]
    if not any(map(str.strip, lines)):
        raise CollolintError(f"{', '.join(map(str, files))}: there is no text to segment")
    options: dict[str, Any] = {"width": int(width) if width.isdigit() else width}
    if threshold is not None:
        options["threshold"] = threshold
    if known:
        options["known"] = {word for line in _lines(known) for word in line.split()}
    texts = Corpus(corpus, warn=note).texts() if corpus else ()
    paragraphs = (paragraph for text in texts for paragraph in text.split(BREAK))
    segmenter = Segmenter.learn(itertools.chain(lines, paragraphs), **options)
    if gain := segmenter.gain:
        note(f"the gain is highest, {gain.gains.max():.4f} bits, at a threshold of {gain.best:.2f}")
        if drawing:
            drawing.save(gain)
    output = _table(segmenter.words) if words else map(" ".join, segmenter.segment(lines))
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in output)


def _lines(path: Path) -> list[str]:
    from collolint.documents import read_bytes, size_limit
    from collolint.documents.encoding import Decoded

    is_piped = path == Path("-")
    data = sys.stdin.buffer.read(size_limit(path) + 1) if is_piped else read_bytes(path)
    if len(data) > size_limit(path):
        raise CollolintError("standard input is over the limit for a file; split it")
    decoded = Decoded.of(data, str(path))
    text = decoded.text
    # GBK, Big5 and Shift JIS pass for Windows-1252, but no language has so many accents.
    if decoded.encoding == "cp1252" and 3 * len(text.encode("ascii", "ignore")) < 2 * len(text):
        raise CollolintError(f"{path}: is in an older encoding, such as GBK; save it as UTF-8")
    lines = re.split("\r\n|\r|\n", text)
    return lines if lines[-1] else lines[:-1]


def _table(words: Sequence["Word"]) -> Iterator[str]:
    yield "word\tcount\tcohesion\tentropy\tscore"
    for word in (word for word in words if word.count):
        cohesion = f"{word.cohesion:.2f}" if len(word.text) > 1 else ""
        yield f"{word.text}\t{word.count}\t{cohesion}\t{word.entropy:.2f}\t{word.score:.2f}"
