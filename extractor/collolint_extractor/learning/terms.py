"""Find multi-word terms: noun phrases that hold together, and whose neighbours vary."""

from collections.abc import Iterator

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.analysis.tags import Tag
from collolint.arrays import Bools, Ints
from collolint.learned import Entry
from collolint.model.bundle import english_pairs
from collolint_extractor.learning import habits
from collolint_extractor.learning.tagged import TaggedText
from collolint_extractor.segmentation.fragments import GAP, Fragments

LONGEST = 4
LEAST_COHESION, LEAST_ENTROPY = 3.0, 0.9
_HEADS = (Tag.NOUN, Tag.NOUN_PLURAL, Tag.NAME)
_MODIFIERS = (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE)


def find_terms(text: TaggedText, is_wrong: Bools) -> Iterator[Entry]:
    symbols = np.where(text.tag == Tag.NOUN_PLURAL, text.lemma, text.form)
    symbols[is_wrong] = GAP
    fragments = Fragments.count(symbols, LONGEST, habits.LEAST_USES)
    neighbours = fragments.neighbours(1)
    is_noun_phrase, is_modifier = np.isin(text.tag, _HEADS), np.isin(text.tag, _MODIFIERS)
    for length in range(2, LONGEST + 1):
        level = fragments.levels[length]
        is_noun_phrase = is_modifier & np.roll(is_noun_phrase, -1)
        at = np.flatnonzero((level.ids != GAP) & is_noun_phrase)
        uses, files = habits.count_uses(text, level.ids[at], at, len(level.counts))
        found = np.flatnonzero(
            habits.is_habit(uses, files)
            & (2 * uses >= level.counts)
            & (fragments.cohesion(length) >= LEAST_COHESION)
            & (fragments.boundary_entropy(length, *neighbours).min(axis=0) >= LEAST_ENTROPY)
        )
        words = symbols[level.examples[found, None] + np.arange(length)]
        counts = level.counts[found]
        is_key = habits.keyness(text, counts, _in_corpus(text, words)) >= habits.LEAST_KEYNESS
        for term, count in zip(map(text.phrase, words[is_key]), counts[is_key], strict=True):
            yield Entry(term, term, int(count))


def _in_corpus(text: TaggedText, words: Ints) -> Ints:
    """Return the most uses that the corpus can have of each term: those of its rarest link."""
    ids = habits.corpus_ids(text, words)
    first, second = ids[:, :-1].ravel(), ids[:, 1:].ravel()
    as_adjective, as_noun = (
        english_pairs().counts(relation, first, second, np.zeros_like(first)).pair.astype(int)
        for relation in (Relation.ADJECTIVE_NOUN, Relation.NOUN_NOUN)
    )
    return (as_adjective + as_noun).reshape(len(words), words.shape[1] - 1).min(axis=1)
