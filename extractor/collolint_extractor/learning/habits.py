"""What makes a term, a pair or a word the project's own."""

import numpy as np

from collolint.arrays import Bools, Floats, Ints
from collolint.model.bundle import english_pairs
from collolint_extractor.learning.tagged import TaggedText
from collolint_extractor.shards import distinct

LEAST_USES, LEAST_FILES = 3, 2
LEAST_KEYNESS = 10


def count_uses(text: TaggedText, owners: Ints, positions: Ints, size: int) -> tuple[Ints, Ints]:
    """Given the owner and position of every use, return each owner's uses and files."""
    in_files = distinct(owners.astype(np.int64) << 32 | text.documents_at(positions))
    return np.bincount(owners, minlength=size), np.bincount(in_files >> 32, minlength=size)


def is_habit(uses: Ints, files: Ints) -> Bools:
    return (uses >= LEAST_USES) & (files >= LEAST_FILES)


def keyness(text: TaggedText, uses: Ints, in_corpus: Ints) -> Floats:
    """Return how many times as frequent each is here as in the corpus, cautiously."""
    expected = (in_corpus + 1) * text.word_count / english_pairs().metadata["words"]
    return (uses - np.sqrt(uses)) / expected


def corpus_ids(text: TaggedText, words: Ints) -> Ints:
    """Return the bundled pair model's ids for words of the text."""
    unique, which = np.unique(words, return_inverse=True)
    return english_pairs().words.ids(list(map(text.word, unique.tolist())))[which]
