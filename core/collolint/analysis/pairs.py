"""Typed word pairs, read off a parse."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from collolint.analysis.parser import Parse
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.arrays import Bools, Floats, Ints


class Relation(IntEnum):
    """The name gives the two words in their usual order: the pair's `first` and `second`."""

    VERB_OBJECT = 0
    VERB_PREPOSITION_NOUN = 1
    ADJECTIVE_NOUN = 2
    ADVERB_ADJECTIVE = 3
    ADVERB_VERB = 4
    NOUN_NOUN = 5
    WORD_PREPOSITION = 6
    PREPOSITION_NOUN = 7

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Pairs:
    """Parallel arrays, sorted by relation. `first`, `second` and `link` are token indices."""

    relation: Ints
    first: Ints
    second: Ints
    link: Ints  # The preposition of a verb-preposition-noun pair, else -1.
    certainty: Floats

    def __len__(self) -> int:
        return len(self.relation)

    @property
    def distance(self) -> Ints:
        """Signed: 2 in "made a mistake", -2 in "mistakes were made"."""
        return self.second - self.first


def find_pairs(parse: Parse, is_word: Bools, is_link: Bools, is_barrier: Bools) -> Pairs:
    """Pair up the tokens marked `is_word`. No pair has a barrier between its words."""
    # The extra last entry is what a pointer of -1 finds.
    kind = np.append(CLASS_OF_TAG[parse.tag] * is_word, WordClass.OTHER)
    is_name = np.append((parse.tag == Tag.NAME) & is_word, False)
    target, governor = parse.target
    own, aimed_at, governed_by = kind[:-1], kind[target], kind[governor]
    token, to_noun = np.arange(len(own)), aimed_at == WordClass.NOUN
    adverb = own == WordClass.ADVERB
    preposition = (own == WordClass.PREPOSITION) & is_link
    governed = (governed_by > WordClass.OTHER) & (governed_by < WordClass.PREPOSITION)
    bridges = preposition & to_noun & (governed_by == WordClass.VERB)
    sure_target, sure_governor = parse.certainty
    rules = (
        ((own == WordClass.VERB) & to_noun, token, target, sure_target),
        (bridges, governor, target, np.minimum(sure_target, sure_governor)),
        ((own == WordClass.ADJECTIVE) & to_noun, token, target, sure_target),
        (adverb & (aimed_at == WordClass.ADJECTIVE), token, target, sure_target),
        (adverb & (aimed_at == WordClass.VERB), token, target, sure_target),
        ((own == WordClass.NOUN) & to_noun, token, target, sure_target),
        (preposition & governed, governor, token, sure_governor),
        (preposition & (to_noun | is_name[target]), token, target, sure_target),
    )
    barriers = np.cumsum(is_barrier)
    columns = []
    for relation, (applies, first, second, certainty) in zip(Relation, rules, strict=True):
        at = np.flatnonzero(applies)
        at = at[(barriers[first[at]] == barriers[second[at]]) & (first[at] != second[at])]
        link = at if relation is Relation.VERB_PREPOSITION_NOUN else np.full(len(at), -1)
        columns.append((np.full(len(at), relation), first[at], second[at], link, certainty[at]))
    return Pairs(*map(np.concatenate, zip(*columns, strict=True)))
