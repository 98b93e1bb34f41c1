"""Rebuild the bundled model: see models/README.md."""

import argparse
import logging
import os
import sys
from pathlib import Path

from collolint.errors import CollolintError, missing_extra

log = logging.getLogger(__name__)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m collolint_extractor.training")
    parser.add_argument("corpus", type=Path, help="the folder that holds english/ and ngrams/")
    parser.add_argument("steps", nargs="*", help="run only these steps (default: all)")
    parser.add_argument("--data", type=Path, default=Path("extractor/training_data"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--work", type=Path, default=Path("build/model"))
    parser.add_argument("--output", type=Path, default=Path("models/collolint_models/english"))
    options = parser.parse_intermixed_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    log.setLevel(logging.INFO)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from collolint_extractor.training.recipe import STEPS, Recipe
    except ImportError as error:
        raise missing_extra("Rebuilding the bundled model", "train") from error

    steps = {step.__name__.replace("_", "-"): step for step in STEPS}
    if unknown := set(options.steps) - set(steps):
        parser.error(f"no step {min(unknown)!r}; the steps are {', '.join(steps)}")
    corpus = options.corpus
    for needed in (corpus / "english", corpus / "ngrams", options.data, options.wordnet):
        if not needed.is_dir():
            raise CollolintError(f"{needed}: no such folder; models/README.md says what it holds")
    recipe = Recipe(corpus, options.data, options.wordnet, options.work, options.output)
    # Each step, and each process that it starts, must use the parts that earlier steps made.
    os.environ["COLLOLINT_BUNDLE"] = str(recipe.held_out.resolve())
    for name in options.steps or steps:
        log.info("step: %s", name)
        steps[name](recipe)


if __name__ == "__main__":
    try:
        main()
    except CollolintError as error:
        print(f"collolint: {error}", file=sys.stderr)
        sys.exit(2)
