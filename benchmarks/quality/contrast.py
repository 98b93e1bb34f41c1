"""Classify passages of five registers by multi-scale phrases, beside plain tf-idf selection.

python benchmarks/quality/contrast.py CORPUS [--lengths N...] [--features N...]
"""

import argparse
import lzma
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from collolint_extractor.contrast import Contrast
from collolint_extractor.contrast.transformer import PhraseVectorizer

REGISTERS = {
    "academic": ("oanc-biomed", "acl-abstracts"),
    "encyclopedia": ("wikipedia-core-1", "oanc-travel-nonfiction"),
    "fiction": ("fiction-1920s", "fiction-1950s"),
    "news": ("wikinews", "oanc-slate"),
    "technical": ("mdn", "python-peps"),
}
PASSAGE_WORDS, STRIDE = 200, 8
TRAINING, TESTING = 400, 100  # Passages of each source; the tests come from further on.

Sample = tuple[list[str], list[str]]


def passages(path: Path) -> Iterator[str]:
    words: list[str] = []
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            words += line.split()
            if len(words) >= PASSAGE_WORDS:
                yield " ".join(words[:PASSAGE_WORDS])
                words = []


def samples(corpus: Path) -> tuple[Sample, Sample]:
    training: Sample = [], []
    testing: Sample = [], []
    for register, sources in REGISTERS.items():
        for source in sources:
            spaced = islice(passages(corpus / f"english/{source}.txt.xz"), 0, None, STRIDE)
            for (texts, labels), size in ((training, TRAINING), (testing, TESTING)):
                texts += islice(spaced, size)
                labels += [register] * (len(texts) - len(labels))
    return training, testing


def by_tf_idf(length: int, training: Sample, testing: Sample) -> tuple[Any, Any]:
    """Return counts of exact n-grams, those with the highest total tf-idf first."""
    counter = CountVectorizer(ngram_range=(length, length), min_df=2)
    counts = counter.fit_transform(training[0])
    totals = np.asarray(TfidfTransformer(norm=None).fit_transform(counts).sum(axis=0)).ravel()
    order = np.argsort(-totals, kind="stable")
    return counts[:, order], counter.transform(testing[0])[:, order]


def by_three_scales(length: int, most: int, training: Sample, testing: Sample) -> tuple[Any, Any]:
    phrases = PhraseVectorizer((length, length), most)
    return phrases.fit_transform(*training), phrases.transform(testing[0])


def cells(features: tuple[Any, Any], most: int, training: Sample, testing: Sample) -> str:
    seen, unseen = (csr_array(matrix[:, :most]).sqrt() for matrix in features)
    model = make_pipeline(TfidfTransformer(), LinearSVC(C=10, dual=True, tol=0.01, random_state=0))
    accuracy = model.fit(seen, training[1]).score(unseen, testing[1])
    return f"{accuracy:.1%} | {1 - (unseen > 0).sum() / np.prod(unseen.shape):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds english/")
    parser.add_argument("--lengths", nargs="*", type=int, default=[2, 3, 4, 5])
    parser.add_argument("--features", nargs="+", type=int, default=[200, 1000, 3000])
    options = parser.parse_args()
    training, testing = samples(options.corpus)
    print("| n | features | multi-scale | zeros | tf-idf | zeros |\n|---|---|---|---|---|---|")
    for length in options.lengths:
        ours = by_three_scales(length, max(options.features), training, testing)
        plain = by_tf_idf(length, training, testing)
        for most in options.features:
            both = (cells(features, most, training, testing) for features in (ours, plain))
            print(f"| {length} | {most:,} |", " | ".join(both), "|", flush=True)

    labelled = list(zip(*training, strict=True))
    contrast = Contrast(
        {name: [text for text, label in labelled if label == name] for name in REGISTERS}
    )
    verdicts = [contrast.classify(text, most_clues=0).collection for text in testing[0]]
    print(f"\n--classify: {np.mean(np.array(verdicts) == testing[1]):.1%}")


if __name__ == "__main__":
    main()
