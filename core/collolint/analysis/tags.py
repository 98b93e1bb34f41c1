"""Part-of-speech tags, and the word classes that can be wrong in a pair."""

from enum import IntEnum

import numpy as np

PREPOSITIONS = (
    *("of", "in", "to", "for", "on", "with", "at", "by", "from", "as", "about", "into", "like"),
    *("through", "after", "over", "between", "against", "during", "without", "before", "under"),
    *("around", "among", "within", "across", "since", "toward", "upon", "behind", "than", "near"),
    *("until", "along", "above", "beyond", "throughout", "off", "despite", "via", "below", "onto"),
    *("outside", "inside", "beside", "down", "up", "out", "till", "beneath", "per", "past"),
)
"""A pair stores its preposition as a place in this list, counted from 1: only ever append."""


class Tag(IntEnum):
    OTHER = 0
    NOUN = 1
    NOUN_PLURAL = 2
    NAME = 3
    VERB = 4
    VERB_THIRD = 5
    VERB_PAST = 6
    VERB_PARTICIPLE = 7
    VERB_ING = 8
    ADJECTIVE = 9
    ADJECTIVE_COMPARATIVE = 10
    ADJECTIVE_SUPERLATIVE = 11
    ADVERB = 12
    ADVERB_COMPARATIVE = 13
    PREPOSITION = 14
    PARTICLE = 15
    AUXILIARY = 16
    DETERMINER = 17
    POSSESSIVE = 18
    PRONOUN = 19
    WH_WORD = 20
    CONJUNCTION = 21
    SUBORDINATOR = 22
    INFINITIVE_TO = 23
    NUMBER = 24
    PUNCTUATION = 25


class WordClass(IntEnum):
    OTHER = 0
    NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4
    PREPOSITION = 5


CLASS_OF_TAG = np.array(
    [WordClass.__members__.get(tag.name.partition("_")[0], WordClass.OTHER) for tag in Tag],
    np.uint8,
)
