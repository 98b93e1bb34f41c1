"""Where the bundled English model lies."""

import os
from functools import cache
from pathlib import Path

import collolint_models
from collolint.analysis.analyser import Analyser
from collolint.model.pairs import PairModel

ANALYSER, PAIRS, NGRAMS, PREDICTOR, RANKER = (
    f"{name}.model" for name in ("analyser", "pairs", "ngrams", "predictor", "ranker")
)


def bundle_folder() -> Path:
    """Return the bundled model's folder, or the rebuilt one that COLLOLINT_BUNDLE names."""
    return Path(os.environ.get("COLLOLINT_BUNDLE") or collolint_models.ENGLISH)


@cache
def english_analyser() -> Analyser:
    return Analyser.load(bundle_folder() / ANALYSER)


@cache
def english_pairs() -> PairModel:
    return PairModel.load(bundle_folder() / PAIRS)
