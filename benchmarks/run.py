"""Time collolint beside its peers, and print Markdown tables.

python benchmarks/run.py CORPUS [SUITE...] [--large]
"""

import argparse
import importlib
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from harness import Bench

SUITES = ("checking", "formats", "context", "server", "extraction", "language")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds english/ and chinese/")
    parser.add_argument("suites", nargs="*", default=SUITES, help=", ".join(SUITES))
    parser.add_argument("--large", action="store_true", help="also run the cases that take minutes")
    options = parser.parse_args()
    for suite in options.suites:
        # A child inherits its parent's peak of memory, so no suite may see another's imports.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            fresh.submit(report, suite, options.corpus.resolve(), options.large).result()


def report(suite: str, corpus: Path, large: bool) -> None:
    print(f"\n### {suite.title()}\n\n| case | collolint | peer | comparison |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(corpus, Path(scratch), large)
        for row in importlib.import_module(f"suites.{suite}").run(bench):
            print(f"| {row.case} | {row.result} | {row.peer} | {row.comparison} |", flush=True)


if __name__ == "__main__":
    main()
