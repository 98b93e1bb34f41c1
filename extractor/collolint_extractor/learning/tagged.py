"""Many documents as one tagged sequence of words, ready for counting fragments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from collolint.analysis.analyser import batches
from collolint.analysis.pairs import Pairs
from collolint.analysis.tokens import CLITICS, Shape
from collolint.arrays import Ints
from collolint.formats.mask import BREAK
from collolint.model.bundle import english_analyser
from collolint.model.words import UNKNOWN
from collolint_extractor.segmentation.fragments import GAP


@dataclass(frozen=True)
class TaggedText:
    """Arrays by position. Punctuation, numbers, code and the ends of sentences are GAPs.

    Words have the lexicon's ids, and those that it lacks are numbered after them.
    """

    form: Ints
    lemma: Ints
    tag: Ints
    offset: Ints  # In the documents, joined by BREAK.
    pairs: Pairs  # With positions for token indices.
    document_starts: Ints
    new_words: list[str]

    @classmethod
    def of(cls, documents: Sequence[str]) -> Self:
        """Analyse masked texts."""
        analyser, new_words = english_analyser(), dict[str, int]()
        known, length = len(analyser.lexicon.words), 0
        columns, pairs = [], []
        for offset, batch in batches(BREAK.join(documents)):
            analysis = analyser.analyse(batch)
            tokens, form, found = analysis.tokens, analysis.form.copy(), analysis.pairs
            is_word = analysis.shape <= Shape.MIXED
            new = np.flatnonzero(is_word & (form == UNKNOWN))
            spellings = tokens.spellings(new)
            form[new] = [known + new_words.setdefault(word, len(new_words)) for word in spellings]
            lemma = np.where(analysis.lemma == UNKNOWN, form, analysis.lemma)

            position = 1 + np.arange(len(tokens)) + tokens.sentence
            rows = np.full((4, position.max(initial=0) + 2), GAP, np.int64)
            values = np.array([form, lemma, analysis.parse.tag, tokens.start + offset])
            rows[:, position[is_word]] = values[:, is_word]
            columns.append([*rows[:3].astype(np.int32), rows[3].copy()])
            position += length
            link = np.where(found.link < 0, -1, position[found.link])
            members = position[found.first], position[found.second], link
            pairs.append((found.relation, *members, found.certainty))
            length += rows.shape[1]
        form, lemma, tag, offsets = map(np.concatenate, zip(*columns, strict=True))
        starts = np.cumsum([0, *(len(document) + len(BREAK) for document in documents)])
        all_pairs = Pairs(*map(np.concatenate, zip(*pairs, strict=True)))
        return cls(
            form, lemma, tag, np.maximum.accumulate(offsets), all_pairs, starts, [*new_words]
        )

    @property
    def document_count(self) -> int:
        return len(self.document_starts) - 1

    @property
    def word_count(self) -> int:
        return int(np.count_nonzero(self.form != GAP))

    def documents_at(self, positions: Ints) -> Ints:
        return (self.document_starts.searchsorted(self.offset[positions], "right") - 1).clip(0)

    def document_sizes(self) -> Ints:
        documents = self.documents_at(np.flatnonzero(self.form != GAP))
        return np.bincount(documents, minlength=self.document_count)

    def numbers(self, words: Sequence[str]) -> Ints:
        """Undo `word`. A word that neither the lexicon nor this text has is a GAP."""
        lexicon = english_analyser().lexicon.words
        new = {word: number for number, word in enumerate(self.new_words, len(lexicon))}
        ids = lexicon.ids(words)
        return np.where(ids == UNKNOWN, np.array([new.get(word, GAP) for word in words], int), ids)

    def word(self, number: int) -> str:
        words = english_analyser().lexicon.words
        return words[number] if number < len(words) else self.new_words[number - len(words)]

    def phrase(self, numbers: Ints) -> str:
        words = map(self.word, numbers.tolist())
        return "".join(word if word in CLITICS else f" {word}" for word in words).lstrip()
