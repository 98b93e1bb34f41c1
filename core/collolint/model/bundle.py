"""Where the bundled English model lies."""

import os
from functools import cache
from pathlib import Path

import collolint_models
from collolint.analysis.analyser import Analyser
from collolint.arrays import Floats
from collolint.judge.predictor import Predictor
from collolint.model.ngrams import Ngrams
from collolint.model.pairs import PairModel

ANALYSER = "analyser.model"
PAIRS = "pairs.model"
NGRAMS = "ngrams.model"
PREDICTOR = "predictor.model"
WORDS = "words.model"
RANKER = "ranker.model"
CONTEXT_RANKER = "context-ranker.model"


def bundle_folder() -> Path:
    """Return the bundled model's folder, or the rebuilt one that COLLOLINT_BUNDLE names."""
    return Path(os.environ.get("COLLOLINT_BUNDLE") or collolint_models.ENGLISH)


@cache
def english_analyser() -> Analyser:
    return Analyser.load(bundle_folder() / ANALYSER)


@cache
def english_pairs() -> PairModel:
    return PairModel.load(bundle_folder() / PAIRS)


@cache
def english_ngrams() -> Ngrams:
    return Ngrams.load(bundle_folder() / NGRAMS)


@cache
def english_predictor() -> Predictor:
    return Predictor(bundle_folder() / PREDICTOR)


def english_vectors() -> Floats:
    """Return a unit vector for each word id's usual lemma; a rare word's is zero."""
    return english_predictor().unit_vectors(english_analyser().lexicon.lemmas[0])
