"""Word F1 of `segment` on Chinese, and on English with its spaces removed.

python benchmarks/quality/segment.py CORPUS CHINESE_WORDS [--source NAME] [--words N]
"""

import argparse
import lzma
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from collolint_extractor.segmentation import Segmenter

Lines = Sequence[Sequence[str]]


def spans(lines: Lines) -> set[tuple[int, int]]:
    return set(pairwise(accumulate((len(word) for line in lines for word in line), initial=0)))


def report(name: str, gold: Lines, corpus: Sequence[str] = ()) -> None:
    lines = ["".join(words) for words in gold]
    found, right = spans(Segmenter.learn([*lines, *corpus]).segment(lines)), spans(gold)
    hits = 100 * len(found & right)
    figures = hits / len(found), hits / len(right), 2 * hits / (len(found) + len(right))
    print(f"| {name} | {len(right):,} |", *(f"{figure:.1f} |" for figure in figures), flush=True)


def english(path: Path, most: int) -> Iterator[list[str]]:
    """Yield each paragraph's words in lower case, since capitals and punctuation are clues."""
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            words = re.findall("[a-z]+", re.sub("['’]", "", line.lower()))
            yield words[:most]
            if (most := most - len(words)) <= 0:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds english/ and chinese/")
    parser.add_argument("chinese", type=Path, help="Chinese with spaces between its words")
    parser.add_argument("--source", nargs="*", default=["oanc-slate", "wikipedia-core-2"])
    parser.add_argument("--words", type=int, default=1_000_000)
    options = parser.parse_args()
    print("| text | words | precision | recall | F1 |\n|---|---|---|---|---|")
    gold = [line.split() for line in options.chinese.read_text(encoding="utf-8").splitlines()]
    with lzma.open(options.corpus / "chinese/raw.txt.xz", "rt", encoding="utf-8") as lines:
        report("Chinese", gold, list(lines))
    for source in options.source:
        gold = list(english(options.corpus / f"english/{source}.txt.xz", options.words))
        report(f"English, {source}", gold)


if __name__ == "__main__":
    main()
