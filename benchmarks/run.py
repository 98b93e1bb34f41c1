"""Time collolint beside its peers, and print Markdown tables.

python benchmarks/run.py CORPUS [SUITE...] [--large]
"""

import argparse
import importlib
import tempfile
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
        print(
            f"\n### {suite.title()}\n\n| case | collolint | peer | comparison |\n|---|---|---|---|"
        )
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(options.corpus.resolve(), Path(scratch), options.large)
            for row in importlib.import_module(f"suites.{suite}").run(bench):
                print(f"| {row.case} | {row.result} | {row.peer} | {row.comparison} |", flush=True)


if __name__ == "__main__":
    main()
