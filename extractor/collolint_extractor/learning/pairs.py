"""Find the pairs that a project uses habitually, and the words that it uses in its own way."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.analysis.tags import PREPOSITIONS
from collolint.arrays import Bools, Ints
from collolint.learned import COMPOUNDS, Entry, Roles
from collolint.model.bundle import english_analyser, english_pairs
from collolint.model.collocations import Pair
from collolint.model.pairs import LINKS
from collolint.model.smadja import WINDOW
from collolint_extractor.learning import habits
from collolint_extractor.learning.tagged import TaggedText
from collolint_extractor.segmentation.fragments import GAP

LEXICAL = (*COMPOUNDS, Relation.VERB_OBJECT, Relation.ADVERB_ADJECTIVE, Relation.ADVERB_VERB)
WORD_USES, WORD_FILES, WORD_KEYNESS = 5, 3, 2
LEAST_NEW_PARTNERS, LEAST_NEW_SHARE = 3, 0.05
ROLE_KEYNESS = 0.2  # In a large project, nearly every word has three uses in some role.
WELL_KNOWN = 50  # The corpus vouches for a pair that it has this often.
_EXAMPLES = 25


@dataclass(frozen=True)
class PairUses:
    """The distinct pairs of one relation, and their uses."""

    text: TaggedText
    relation: Relation
    # An entry for each pair.
    first: Ints
    second: Ints
    link: Ints
    in_corpus: Ints
    # An entry for each use, sorted by pair.
    pair: Ints
    start: Ints
    end: Ints

    @classmethod
    def of(cls, text: TaggedText, relation: Relation, is_wrong: Bools) -> Self:
        pairs = text.pairs
        is_kept = (pairs.relation == relation) & (abs(pairs.distance) <= WINDOW)
        for members in (pairs.first, pairs.second, pairs.link):
            is_kept &= ~is_wrong[members]
        first, second, link = (p[is_kept] for p in (pairs.first, pairs.second, pairs.link))
        links = np.where(link < 0, 0, english_analyser().lexicon.links[text.lemma[link]])
        keys = (text.lemma[first].astype(np.int64) * LINKS + links) << 32 | text.lemma[second]
        _, examples, pair = np.unique(keys, return_index=True, return_inverse=True)
        words = text.lemma[first[examples]], text.lemma[second[examples]]
        one, other = (habits.corpus_ids(text, side) for side in words)
        links = links[examples].astype(int)
        in_corpus = english_pairs().counts(relation, one, other, links).pair.astype(int)
        order = np.argsort(pair, kind="stable")
        start, last = np.sort([first, second], axis=0)[:, order]
        return cls(text, relation, *words, links, in_corpus, pair[order], start, last + 1)

    def habitual(self, doubted: Collection[Pair]) -> Iterator[Entry]:
        """Yield the habits that the corpus lacks, or that the checker has doubts about."""
        uses = np.bincount(self.pair)
        is_key = habits.keyness(self.text, uses, self.in_corpus) >= habits.LEAST_KEYNESS
        is_key &= self.in_corpus < WELL_KNOWN
        # "Of the model" is frequent because "model" is, and must not excuse "depends of the model".
        is_key &= self.relation != Relation.PREPOSITION_NOUN
        for number in self._habits.tolist():
            words = self.text.word(self.first[number]), self.text.word(self.second[number])
            pair = Pair(self.relation, *words, ("", *PREPOSITIONS)[self.link[number]])
            if is_key[number] or pair in doubted:
                phrase = self._usual_phrase(number) or str(pair)
                yield Entry(str(pair), phrase, int(uses[number]))

    def prepositions(self, word: int) -> str:
        """Return a word's habitual prepositions, in one of the two relations that have them."""
        is_before = self.relation == Relation.PREPOSITION_NOUN
        words, links = (self.second, self.first) if is_before else (self.first, self.second)
        usual = links[self._habits][words[self._habits] == word]
        return " ".join(sorted(map(self.text.word, usual.tolist())))

    @cached_property
    def _habits(self) -> Ints:
        counts = habits.count_uses(self.text, self.pair, self.start, len(self.first))
        return np.flatnonzero(habits.is_habit(*counts))

    def roles(self) -> Roles:
        return self._regulars(self.first, is_first=True), self._regulars(
            self.second, is_first=False
        )

    def _regulars(self, words: Ints, is_first: bool) -> set[str]:
        uses, files = habits.count_uses(self.text, words[self.pair], self.start, 0)
        found = np.flatnonzero(habits.is_habit(uses, files))
        ids = habits.corpus_ids(self.text, found)
        counts = english_pairs().counts(self.relation, ids, ids, 0 * ids)
        in_corpus = (counts.first if is_first else counts.second).astype(int)
        found = found[habits.keyness(self.text, uses[found], in_corpus) >= ROLE_KEYNESS]
        return set(map(self.text.word, found.tolist()))

    def _usual_phrase(self, number: int) -> str:
        """Return the commonest wording, if one recurs that has all the pair's words in order."""
        first, end = self.pair.searchsorted([number, number + 1])
        phrases = Counter[str]()
        for use in range(first, min(end, first + _EXAMPLES)):
            words = self.text.form[self.start[use] : self.end[use]]
            if GAP not in words and self.text.lemma[self.start[use]] == self.first[number]:
                phrases[self.text.phrase(words)] += 1
        particles = set(self.text.word(self.first[number]).split()[1:])
        whole = (p for p, n in phrases.most_common() if n > 1 and particles <= set(p.split()))
        return next(whole, "")


def own_words(text: TaggedText, relations: Mapping[Relation, PairUses]) -> Iterator[Entry]:
    """Yield words that are far more frequent here, with many partners that the corpus lacks."""
    size = int(text.lemma.max()) + 1
    owners, positions = [], []
    new_partners, new_uses = np.zeros((2, size))
    for uses in map(relations.__getitem__, LEXICAL):
        is_new = uses.in_corpus == 0
        for words in (uses.first, uses.second):
            owners.append(words[uses.pair])
            positions.append(uses.start)
            new_partners += np.bincount(words, is_new, size)
            new_uses += np.bincount(owners[-1], is_new[uses.pair], size)
    counts, files = habits.count_uses(text, np.concatenate(owners), np.concatenate(positions), size)
    found = np.flatnonzero(
        (counts >= WORD_USES)
        & (files >= WORD_FILES)
        & (new_partners >= LEAST_NEW_PARTNERS)
        & (new_uses >= LEAST_NEW_SHARE * counts)
    )
    ids = habits.corpus_ids(text, found)
    margins = (english_pairs().counts(relation, ids, ids, 0 * ids) for relation in LEXICAL)
    in_corpus = np.sum([(m.first, m.second) for m in margins], axis=(0, 1))
    for word in found[habits.keyness(text, counts[found], in_corpus) >= WORD_KEYNESS].tolist():
        before = relations[Relation.PREPOSITION_NOUN].prepositions(word)
        after = relations[Relation.WORD_PREPOSITION].prepositions(word)
        yield Entry(text.word(word), text.word(word), int(counts[word]), before, after)
