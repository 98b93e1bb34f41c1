"""What is known about single English words: lemmas, inflections and usual case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collolint.analysis.tags import PREPOSITIONS, Tag
from collolint.analysis.tokens import CODE_KEY
from collolint.arrays import Bools, Ints, find, take
from collolint.model.words import Words


@dataclass(frozen=True)
class Lexicon:
    """Arrays indexed by word id. Forms and lemmas share ids, the commonest words first."""

    words: Words
    lemmas: Ints  # [word class, form]; row 0 has each form's likeliest lemma, whatever its class.
    inflection_keys: Ints  # lemma * len(Tag) + tag, sorted.
    inflections: Ints
    phrasal_keys: Ints  # verb * len(words) + particle, sorted.
    phrasals: Ints
    is_common: Bools  # An English word that is usually in lower case.
    takes_an: Bools

    def phrasal(self, verbs: Ints, particles: Ints) -> Ints:
        """Return the lemmas of verbs with their particles."""
        return take(self.phrasals, find(self.phrasal_keys, verbs * len(self.words) + particles))

    def inflect(self, lemmas: Ints, tags: Ints) -> Ints:
        """Return the form of each one-word lemma for each tag, or UNKNOWN where it has none."""
        is_plain = np.isin(tags, (Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB, Tag.PREPOSITION))
        forms = take(self.inflections, find(self.inflection_keys, lemmas * len(Tag) + tags))
        return np.where(is_plain, lemmas, forms)

    @cached_property
    def parts(self) -> Ints:
        """Each lemma's first word and its particle, in two rows."""
        parts = np.zeros((2, len(self.words)), np.int32)
        parts[0] = np.arange(len(self.words))
        parts[:, self.phrasals] = np.divmod(self.phrasal_keys, len(self.words))
        return parts

    @cached_property
    def code_form(self) -> int:
        return int(self.words.ids_of_keys(np.array([CODE_KEY]))[0])

    @cached_property
    def articles(self) -> Ints:
        return self.words.ids(["a", "an"])

    @cached_property
    def link_words(self) -> Ints:
        """The word of each link."""
        return self.words.ids(["", *PREPOSITIONS])

    @cached_property
    def links(self) -> Ints:
        """Each word's place in PREPOSITIONS, counted from 1, or 0."""
        links = np.zeros(len(self.words), np.uint8)
        links[self.link_words] = np.arange(len(self.link_words))
        return links
