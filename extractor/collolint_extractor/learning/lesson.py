"""Learn from a project's documents, leaving out what the checker is sure is wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from collolint.analysis.pairs import Relation
from collolint.checker import Checker
from collolint.errors import CollolintError
from collolint.findings import Finding
from collolint.learned import COMPOUNDS, Entry, Learned
from collolint.model.collocations import Pair
from collolint.settings import Settings
from collolint_extractor.learning.habits import LEAST_FILES
from collolint_extractor.learning.pairs import LEXICAL, PairUses, own_words
from collolint_extractor.learning.tagged import TaggedText
from collolint_extractor.learning.terms import find_terms

LEAST_WORDS = 50
SURE_CONFIDENCE, SURE_RIVAL_COUNT = 0.9, 40

Flags = dict[Pair, list[tuple[int, Finding]]]
"""Each flagged pair's findings, with the numbers of their documents."""


@dataclass(frozen=True)
class Mistake:
    """A pair that recurs across files, and that the checker is sure is wrong."""

    pair: Pair
    better: Pair
    count: int
    files: int


@dataclass(frozen=True)
class Lesson:
    learned: Learned
    mistakes: list[Mistake]
    files: int  # With prose, and not counting copies.
    words: int


def learn(documents: Iterable[str], settings: Settings | None = None) -> Lesson:
    """Learn from masked texts, one for each file. A copy of a file is no further evidence."""
    texts = list(dict.fromkeys(documents))
    text = TaggedText.of(texts)
    files = int(np.count_nonzero(text.document_sizes()))
    _require_enough(text.word_count, files)

    flags = _flags(texts, settings or Settings())
    sure = {pair: found for pair, found in flags.items() if any(_is_sure(f) for _, f in found)}
    starts = [text.document_starts[at] + f.start for found in sure.values() for at, f in found]
    is_wrong = np.zeros(len(text.form), bool)
    is_wrong[text.offset.searchsorted(starts)] = True

    terms = list(find_terms(text, is_wrong))
    relations = {relation: PairUses.of(text, relation, is_wrong) for relation in Relation}
    pairs, words = _pairs(relations.values(), terms, flags), list(own_words(text, relations))
    roles = {relation: sides for relation in LEXICAL if all(sides := relations[relation].roles())}
    learned = Learned(terms, pairs, words, roles)
    return Lesson(_without(learned, sure), _mistakes(sure), files, text.word_count)


def _require_enough(words: int, files: int) -> None:
    if not words:
        raise CollolintError("there is no prose to learn from")
    if words < LEAST_WORDS:
        raise CollolintError(
            f"too little text to learn from: {words} of at least {LEAST_WORDS} words"
        )
    if files < LEAST_FILES:
        raise CollolintError(
            "too little text to learn from: a habit has to show in at least"
            f" {LEAST_FILES} different files, and there is one"
        )


def _flags(texts: Sequence[str], settings: Settings) -> Flags:
    # What is sure must not depend on an earlier lesson, nor on how much the user wants to see.
    plain = replace(settings, learned=None, sensitivity="normal", skip_relations=(), context=False)
    flags: Flags = defaultdict(list)
    for number, findings in enumerate(Checker(plain).check_masked(texts)):
        for finding in findings:
            flags[finding.usage.pair].append((number, finding))
    return dict(flags)


def _is_sure(finding: Finding) -> bool:
    has_rival = finding.suggestions[0].usage.count >= SURE_RIVAL_COUNT
    return finding.fixable or (has_rival and finding.confidence >= SURE_CONFIDENCE)


def _pairs(
    relations: Iterable[PairUses], terms: Iterable[Entry], flags: Flags
) -> dict[Relation, list[Entry]]:
    listed = {term.lemmas for term in terms}
    return {
        uses.relation: [
            entry
            for entry in uses.habitual(flags)
            if not (uses.relation in COMPOUNDS and entry.lemmas in listed)
        ]
        for uses in relations
    }


def _without(learned: Learned, sure: Flags) -> Learned:
    """Drop whatever would excuse a sure mistake, also on the strength of its unflagged uses."""
    wrong = {str(pair) for pair in sure}

    def is_sound(term: Entry) -> bool:
        return wrong.isdisjoint(map(" ".join, combinations(term.lemmas.split(), 2)))

    terms = list(filter(is_sound, learned.terms))
    pairs = {r: [e for e in found if e.lemmas not in wrong] for r, found in learned.pairs.items()}
    learned = replace(learned, terms=terms, pairs=pairs)
    # One finding that is not even safe to fix is too little to give up a whole word for.
    grave = (pair for pair, found in sure.items() if len(found) > 1 or found[0][1].fixable)
    excused = (pair for pair in grave if learned.accepts(pair, (), confidence=0))
    excusing = {word for pair in excused for word in (pair.first, pair.second)}
    words = [entry for entry in learned.words if entry.lemmas not in excusing]
    return replace(learned, words=words, roles=learned.roles if words else {})


def _mistakes(sure: Flags) -> list[Mistake]:
    mistakes = [
        Mistake(pair, found[0][1].suggestions[0].usage.pair, len(found), len(dict(found)))
        for pair, found in sure.items()
    ]
    recurring = (mistake for mistake in mistakes if mistake.files >= LEAST_FILES)
    return sorted(recurring, key=lambda mistake: (-mistake.count, str(mistake.pair)))
