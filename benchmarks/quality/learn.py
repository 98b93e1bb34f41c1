"""How many findings `learn` on half of a source removes from the other half, and at what cost.

COLLOLINT_BUNDLE=FOLDER python benchmarks/quality/learn.py CORPUS ERRORS [--source NAME...]

The bundle must have been built without the sources. ERRORS is JSON Lines of sentences with edits.
"""

import argparse
import json
import lzma
import tempfile
from pathlib import Path
from typing import Any

from collolint.checker import Checker
from collolint.formats.mask import BREAK
from collolint.settings import Settings
from collolint_extractor.learning import learn

PARAGRAPHS_IN_A_FILE = 50
PLANTED = "Sorry, I did a mistake in the last version."


def files_of(path: Path, most_words: int) -> list[str]:
    paragraphs = []
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            paragraphs.append(line.strip() + BREAK)
            if (most_words := most_words - len(line.split())) <= 0:
                break
    starts = range(0, len(paragraphs), PARAGRAPHS_IN_A_FILE)
    return ["".join(paragraphs[start : start + PARAGRAPHS_IN_A_FILE]) for start in starts]


def recall(checker: Checker, sentences: list[dict[str, Any]]) -> float:
    results = checker.check_masked([sentence["text"] for sentence in sentences])
    hits = [
        any(
            edit["start"] < finding.end
            and finding.start < edit["end"]
            and any(fix.text.lower() in edit["accept"] for fix in finding.suggestions)
            for finding in findings
        )
        for sentence, findings in zip(sentences, results, strict=True)
        for edit in sentence["edits"]
    ]
    return 100 * sum(hits) / len(hits)


def measure(seen: list[str], unseen: list[str], errors: list[dict[str, Any]]) -> list[str]:
    lesson = learn([text + PLANTED * (number < 5) for number, text in enumerate(seen)])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "learned.toml")
        path.write_text(lesson.learned.to_toml(), encoding="utf-8")
        checkers = Checker(), Checker(Settings(learned=path))
    before, after = (sum(map(len, checker.check_masked(unseen))) for checker in checkers)
    return [
        f"{lesson.words:,}",
        f"{before} to {after} ({1 - after / max(before, 1):.0%} fewer)",
        " to ".join(f"{recall(checker, errors):.1f}" for checker in checkers),
        "flagged" if checkers[1].check(PLANTED) else "missed",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds english/")
    parser.add_argument("errors", type=Path)
    parser.add_argument("--source", nargs="+", default=["django-docs", "elife"])
    parser.add_argument("--words", type=int, default=1_000_000, help="the most of each source")
    options = parser.parse_args()
    errors = list(map(json.loads, options.errors.read_text(encoding="utf-8").splitlines()))
    print("| source | half | words | findings in the other half | recall | planted mistake |")
    print("|---|---|---|---|---|---|")
    for source in options.source:
        files = files_of(options.corpus / f"english/{source}.txt.xz", options.words)
        middle = len(files) // 2
        halves = {"first": (files[:middle], files[middle:]), "alternate": (files[::2], files[1::2])}
        for name, (seen, unseen) in halves.items():
            print("|", " | ".join([source, name, *measure(seen, unseen, errors)]), "|", flush=True)


if __name__ == "__main__":
    main()
