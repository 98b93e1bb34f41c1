"""Print the tables of docs/accuracy.md.

python benchmarks/quality/accuracy.py EVAL CORPUS ESSAYS.jsonl [--held-out DIR] [CHECK OPTION...]

EVAL holds score.py and its sets. ESSAYS is the Write & Improve training set in their format.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from collolint.formats.mask import BREAK
from collolint_extractor.training.sources import Source

CHECK = [str(Path(sys.executable).with_name("collolint")), "check", "--format", "json"]
LEFT_OUT = {"elife": 0.04, "django-docs": 0.6}  # The share that makes about 150,000 words.
BANDS = (0.5, 0.7, 0.8, 0.9, 0.95, 1.0)


def findings_in_left_out(source: Source, bundle: Path, command: list[str]) -> float:
    text = source.sample(LEFT_OUT[source.name]).replace(BREAK, "\n\n")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample.txt")
        path.write_text(text, encoding="utf-8")
        environment = os.environ | {"COLLOLINT_BUNDLE": str(bundle)}
        output = subprocess.check_output([*command, "--exit-zero", path], env=environment)
    return 10_000 * len(json.loads(output)) / len(text.split())


def print_reliability(name: str, judged: list[tuple[dict, str, str]]) -> None:
    """Each flag comes with its verdict for three suggestions, and for the first alone."""
    for low, high in pairwise(BANDS):
        band = [verdict for flag, verdict, _ in judged if low <= flag["confidence"] < high]
        if band:
            share = 100 * sum(verdict != "false alarm" for verdict in band) / len(band)
            print(
                f"| {name}, confidence {low} to {high} | {share:.0f}% of {len(band)} on an error |"
            )
    fixable = [first for flag, _, first in judged if flag["fixable"]]
    counts = ", ".join(f"{fixable.count(v)} {v}" for v in ("hit", "wrong fix", "false alarm"))
    print(f"| {name}, first suggestion of fixable findings | {counts} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    for name in ("eval", "corpus", "essays"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--held-out", type=Path, default=Path("build/model/held-out"))
    options, check_options = parser.parse_known_args()
    command = [*CHECK, *check_options]
    sys.path.insert(0, str(options.eval))
    score = importlib.import_module("score")

    names = ("textbook-errors", "textbook-correct", "cweb-dev", "conll14")
    for path in (*(options.eval / f"{name}.jsonl" for name in names), options.essays):
        sentences = score.read_jsonl(path)
        flags = score.run_checker(command, sentences)
        counts = score.tally(sentences, flags, 3, None)
        for classes in (("content",), ("prep",), score.CLASSES):
            figures = score.figures(counts, classes, len(sentences))
            print(f"| {path.stem}, {' and '.join(classes)} | {figures} |")
        judged = [
            (flag, score.judge(sentence, flag, 3)[0], score.judge(sentence, flag, 1)[0])
            for sentence in sentences
            for flag in flags.get(sentence["id"], [])
        ]
        print_reliability(path.stem, judged)
    for name in LEFT_OUT:
        source = Source(options.corpus / f"english/{name}.txt.xz")
        rate = findings_in_left_out(source, options.held_out.resolve(), command)
        print(f"| {name}, left out of the model | {rate:.1f} findings in 10,000 words |")


if __name__ == "__main__":
    main()
