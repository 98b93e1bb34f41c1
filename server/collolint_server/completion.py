"""Completion: the collocates that could follow the words before the cursor."""

import re
from collections.abc import Iterator

from lsprotocol import types

from collolint.analysis.analyser import Analysis
from collolint.analysis.pairs import Relation
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.checker import Checker
from collolint.formats.mask import BREAK, SKIP
from collolint.model.collocations import Collocate, collocates
from collolint.model.smadja import DISTANCES
from collolint_server.nearby import block_before
from collolint_server.review import Review

MOST_ITEMS, _MOST_CANDIDATES = 20, 100
_GAP = re.compile(r"[^\r\n]*[ \t]")  # Between the last word and the cursor: markup, then a space.
_LONGEST_GAP = 200
_LEAST_SHARE = 0.02  # Of the commonest. Far below it come a corpus's own errors, like "depend of".
_OPENS_NOUN_PHRASE = (Tag.DETERMINER, Tag.POSSESSIVE)
_FOLLOWS = {
    WordClass.VERB: (Relation.WORD_PREPOSITION, Relation.VERB_OBJECT),
    WordClass.NOUN: (Relation.WORD_PREPOSITION, Relation.NOUN_NOUN),
    WordClass.ADJECTIVE: (Relation.WORD_PREPOSITION, Relation.ADJECTIVE_NOUN),
    WordClass.ADVERB: (Relation.ADVERB_ADJECTIVE, Relation.ADVERB_VERB),
}


def completions(review: Review, offset: int, checker: Checker) -> list[types.CompletionItem]:
    masked, source = review.blocks.masked, review.text.source
    start = max(offset - _LONGEST_GAP, 0)
    end = start + len(masked[start:offset].rstrip(f" \t{SKIP}{BREAK}"))
    # Editors also ask of their own accord as a word is typed, and call that "invoked" too.
    # After a space, only the writer can have asked.
    if not _GAP.fullmatch(source, end, offset):
        return []
    analysis = checker.analyser.analyse(block_before(masked, end))
    if not len(analysis.tokens):
        return []
    lexicon = checker.analyser.lexicon
    article = analysis.tokens.written(-1).lower()
    best: dict[str, Collocate] = {}
    ranked = sorted(_candidates(analysis, checker), key=lambda scored: -scored[0])
    for count, found in ranked:
        takes_an = lexicon.takes_an[lexicon.words.id(found.word)]
        if article != ("a" if takes_an else "an") and count >= _LEAST_SHARE * ranked[0][0]:
            best.setdefault(found.word, found)
    return [
        types.CompletionItem(
            found.word,
            kind=types.CompletionItemKind.Text,
            detail=f"{found.usage.pair}: {found.usage.count:,} uses",
            sort_text=f"{rank:02}",
        )
        for rank, found in enumerate(list(best.values())[:MOST_ITEMS])
    ]


def _candidates(analysis: Analysis, checker: Checker) -> Iterator[tuple[int, Collocate]]:
    """Yield collocates, each with how often it stands just where the cursor is."""
    tags = analysis.parse.tag

    def partners(token: int, relation: Relation) -> list[tuple[int, Collocate]]:
        lemma = checker.analyser.lexicon.words[analysis.lemma[token]]
        place = DISTANCES.index(len(tags) - token)
        return [
            (found.usage.by_distance[place], found)
            for model in checker.models
            for found in collocates(model, lemma, relation, True, _MOST_CANDIDATES)
            if found.usage.by_distance[place]
        ]

    last = len(tags) - 1
    wants_noun = last > 0 and tags[last] in _OPENS_NOUN_PHRASE
    head = last - wants_noun
    if head > 0 and analysis.particle[head - 1] == head:
        head -= 1
    kind = WordClass(CLASS_OF_TAG[tags[head]])
    if kind is WordClass.PREPOSITION:
        link = analysis.tokens.written(head).lower()
        bridged = partners(head - 1, Relation.VERB_PREPOSITION_NOUN) if head else []
        fitting = [(count, found) for count, found in bridged if found.usage.pair.link == link]
        yield from fitting or partners(head, Relation.PREPOSITION_NOUN)
    elif kind is WordClass.ADJECTIVE and head > 0 and tags[head - 1] in _OPENS_NOUN_PHRASE:
        nouns = partners(head, Relation.ADJECTIVE_NOUN)
        follows_verb = head > 1 and CLASS_OF_TAG[tags[head - 2]] == WordClass.VERB
        objects = partners(head - 2, Relation.VERB_OBJECT) if follows_verb else []
        taken = {found.word: count for count, found in objects}
        both = [(min(count, taken[c.word]), c) for count, c in nouns if c.word in taken]
        yield from both or nouns
    elif not wants_noun:
        # A lemma's pairs include those of its comparative.
        misfit = "" if tags[head] == Tag.ADJECTIVE_COMPARATIVE else "than"
        for relation in _FOLLOWS.get(kind, ()):
            yield from (scored for scored in partners(head, relation) if scored[1].word != misfit)
    elif kind is WordClass.VERB:
        yield from partners(head, Relation.VERB_OBJECT)
