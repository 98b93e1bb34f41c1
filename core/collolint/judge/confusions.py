"""Knowledge about single words: what a writer may have meant by one, and which are alike."""

from dataclasses import dataclass

from collolint.analysis.tags import WordClass
from collolint.arrays import Floats, Ints, find, take


def class_keys(kind: Ints, lemma: Ints) -> Ints:
    return lemma * len(WordClass) + kind


@dataclass(frozen=True)
class Confusions:
    """For each written word, a run of entries, the likeliest first."""

    keys: Ints
    starts: Ints
    lengths: Ints
    meant: Ints  # This and the rest are by entry.
    prior: Floats  # How readily the written word takes the meant one's place, as a logarithm.
    traits: Floats  # What else the ranker knows about the two words.

    def runs(self, kind: Ints, lemma: Ints) -> tuple[Ints, Ints]:
        """Return the start and the length of each word's run."""
        row = find(self.keys, class_keys(kind, lemma))
        return take(self.starts, row).astype(int), take(self.lengths, row).astype(int)


@dataclass(frozen=True)
class Thesaurus:
    """Each word's nearest neighbours in meaning, for backing off from an unseen pair."""

    keys: Ints
    neighbours: Ints
    similarities: Floats  # 0 for a neighbour that is not near enough to count.

    def similar(self, kind: Ints, lemma: Ints) -> tuple[Ints, Floats]:
        row = find(self.keys, class_keys(kind, lemma))
        return self.neighbours[row].astype(int), self.similarities[row] * (row >= 0)[:, None]
