"""Adjust a parse where the parser's habits hide a pair."""

import re
from functools import cache

import numpy as np

from collolint.analysis.characters import word_keys
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.parser import Parse
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.analysis.tokens import Shape
from collolint.arrays import Ints
from collolint.model.words import UNKNOWN

AMOUNTS = (
    *("lot", "lots", "plenty", "couple", "bit", "dozens", "hundreds", "thousands", "loads", "kind"),
    *("kinds", "sort", "sorts", "all", "most", "much", "many", "some", "any", "one", "none", "few"),
)
GUESSED = 0.6  # The certainty of a pair that only a pattern of tags suggests.


def _any_of(*names: str) -> str:
    tags = (tag for tag in Tag if tag.name.partition("_")[0] in names or tag.name in names)
    return f"[{re.escape(''.join(map(chr, tags)))}]"


_NOUN, _PRONOUN, _AUXILIARY = map(_any_of, ("NOUN", "PRONOUN", "AUXILIARY"))
_MODIFIERS = _any_of("ADJECTIVE", "ADVERB", "NUMBER", "NOUN") + "{0,3}"
_SUBJECT = (
    f"(?:{_PRONOUN}|{_any_of('DETERMINER', 'POSSESSIVE')}?{_MODIFIERS}{_any_of('NOUN', 'NAME')})"
)
_VERB = _any_of("VERB")
_DOUBLE_OBJECT = re.compile(
    f"(?P<verb>{_VERB}){_PRONOUN}{_any_of('DETERMINER')}{_MODIFIERS}(?P<noun>{_NOUN})"
    f"(?!{_any_of('VERB', 'AUXILIARY', 'NOUN')})"
)
_RELATIVE_CLAUSE = re.compile(
    f"(?P<noun>{_NOUN}){_any_of('WH_WORD', 'SUBORDINATOR')}{_SUBJECT}{_AUXILIARY}?(?P<verb>{_VERB})"
    f"(?={_any_of('AUXILIARY', 'VERB_PAST', 'VERB_THIRD')})"
)


def refine(parse: Parse, form: Ints, shape: Ints, sentence: Ints, lexicon: Lexicon) -> None:
    _recover_nouns(parse, form, shape, lexicon)
    _settle_particles(parse, form, lexicon)
    _find_distant_objects(parse, form, sentence, lexicon)
    _see_through_amounts(parse, form, sentence, lexicon)


def _recover_nouns(parse: Parse, form: Ints, shape: Ints, lexicon: Lexicon) -> None:
    """A common word in lower case is no name, and "cold" in "catch a cold" is no adjective."""
    tag, target = parse.tag, parse.target[0]
    names = np.flatnonzero((tag == Tag.NAME) & (shape == Shape.LOWER) & lexicon.is_common[form])
    objects = target[(CLASS_OF_TAG[tag] == WordClass.VERB) & (target > 0)]
    objects = objects[(tag[objects] == Tag.ADJECTIVE) & (target[objects] < 0)]
    nouns = np.concatenate([names, objects[np.isin(form[objects - 1], lexicon.articles)]])
    is_plural = (
        lexicon.inflect(
            lexicon.lemmas[WordClass.NOUN, form[nouns]].astype(int), np.array(Tag.NOUN_PLURAL)
        )
        == form[nouns]
    )
    tag[nouns] = np.where(is_plural, Tag.NOUN_PLURAL, Tag.NOUN)


def _settle_particles(parse: Parse, form: Ints, lexicon: Lexicon) -> None:
    """Where a verb and the preposition after it claim one object, read a phrasal verb."""
    tag, target = parse.tag, parse.target[0]
    after = np.flatnonzero((tag[1:] == Tag.PREPOSITION) & (target[1:] == target[:-1])) + 1
    after = after[(target[after] >= 0) & (CLASS_OF_TAG[tag[after - 1]] == WordClass.VERB)]
    verbs = lexicon.lemmas[WordClass.VERB, form[after - 1]].astype(int)
    after = after[lexicon.phrasal(verbs, form[after]) != UNKNOWN]
    tag[after], target[after], parse.target[1, after] = Tag.PARTICLE, after - 1, -1


def _find_distant_objects(parse: Parse, form: Ints, sentence: Ints, lexicon: Lexicon) -> None:
    """An odd verb loses its object in "make me a favour" and "the mistake that he did was big"."""
    tags, target = parse.tag.tobytes().decode("ascii"), parse.target[0]
    for match in (*_DOUBLE_OBJECT.finditer(tags), *_RELATIVE_CLAUSE.finditer(tags)):
        verb, noun = match.start("verb"), match.start("noun")
        is_introduced = noun > verb or lexicon.words[form[noun + 1]] in ("that", "which")
        in_one_sentence = sentence[match.start()] == sentence[match.end() - (noun > verb)]
        if target[verb] < 0 and is_introduced and in_one_sentence:
            target[verb], parse.certainty[0, verb] = noun, GUESSED


def _see_through_amounts(parse: Parse, form: Ints, sentence: Ints, lexicon: Lexicon) -> None:
    """In "make a lot of mistakes", point the verb at the mistakes."""
    target, words = parse.target[0], lexicon.words.ids_of_keys(_amount_keys())
    verbs = np.flatnonzero((CLASS_OF_TAG[parse.tag] == WordClass.VERB) & (target >= 0))
    verbs = verbs[(target[verbs] > verbs) & (target[verbs] + 1 < len(form))]
    after = target[verbs] + 1
    verbs = verbs[(form[after] == words[0]) & (sentence[after] == sentence[verbs])]
    verbs = verbs[(form[target[verbs], None] == words[1:]).any(axis=1)]
    target[verbs] = target[target[verbs] + 1]


@cache
def _amount_keys() -> Ints:
    return word_keys(["of", *AMOUNTS])
