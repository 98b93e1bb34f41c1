"""`learn`, `segment` and `contrast`, each at two sizes, one ten times the other."""

import lzma
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import COLLOLINT, Bench, Row

PARAGRAPHS_IN_A_FILE = 20

Command = list[object]


def run(bench: Bench) -> Iterator[Row]:
    cases: list[tuple[str, int, Callable[[Bench, int], Command]]] = [
        ("learn, {:,} words", 100_000, _learn),
        ("segment, {:,} characters of Chinese", 390_000, _segment_chinese),
        ("segment, {:,} words of English", 100_000, _segment_english),
        ("contrast, {:,} words", 100_000, _contrast),
    ]
    for name, size, prepare in cases:
        small, large = (
            bench.time(COLLOLINT, *prepare(bench, n), repeats=1) for n in (size, size * 10)
        )
        yield Row(name.format(size), f"{small.seconds:.1f} s, {small.peak_megabytes:.0f} MB")
        yield Row(
            name.format(size * 10),
            f"{large.seconds:.1f} s, {large.peak_megabytes:.0f} MB",
            comparison=f"{large.seconds / small.seconds:.1f} times the time,"
            f" {large.peak_megabytes / small.peak_megabytes:.1f} times the memory",
        )


def _folder(bench: Bench, words: int, source: str) -> Path:
    folder, paragraphs = bench.scratch / f"{source}-{words}", bench.paragraphs(words, source)
    folder.mkdir()
    for start in range(0, len(paragraphs), PARAGRAPHS_IN_A_FILE):
        text = "\n\n".join(paragraphs[start : start + PARAGRAPHS_IN_A_FILE])
        (folder / f"{start}.md").write_text(text, encoding="utf-8")
    return folder


def _learn(bench: Bench, words: int) -> Command:
    return ["learn", _folder(bench, words, "python-peps")]


def _contrast(bench: Bench, words: int) -> Command:
    return ["contrast", *(_folder(bench, words // 2, name) for name in ("wikinews", "oanc-biomed"))]


def _segment_chinese(bench: Bench, characters: int) -> Command:
    with lzma.open(bench.corpus / "chinese/raw.txt.xz", "rt", encoding="utf-8") as corpus:
        return _segment(bench, corpus.read(characters))


def _segment_english(bench: Bench, words: int) -> Command:
    return _segment(bench, re.sub("[^a-z\n]", "", "\n".join(bench.paragraphs(words)).lower()))


def _segment(bench: Bench, text: str) -> Command:
    path = bench.scratch / "unspaced.txt"
    path.write_text(text, encoding="utf-8")
    return ["segment", path]
