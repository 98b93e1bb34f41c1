"""Fit a suggested lemma into the sentence: inflection, case, particle and "a" or "an"."""

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import Tag
from collolint.analysis.tokens import Shape, Tokens
from collolint.findings import Edit
from collolint.formats.mask import SKIP
from collolint.model.words import UNKNOWN

_DEGREES = {Tag.ADJECTIVE_COMPARATIVE: "more", Tag.ADJECTIVE_SUPERLATIVE: "most"}
LONGEST_WITH_ER = 4  # Nobody says "more near".
_QUOTES = ('"', "'")


def inflected(lexicon: Lexicon, lemma: int, tag: int) -> str | None:
    """Return the lemma's form for a tag, with its particle, or None where it has no such form."""
    head, particle = lexicon.parts[:, lemma].tolist()
    form = lexicon.inflect(np.array([head]), np.array([tag]))[0]
    if form == UNKNOWN:
        takes_degree = tag in _DEGREES and len(lexicon.words[head]) > LONGEST_WITH_ER
        return f"{_DEGREES[Tag(tag)]} {lexicon.words[head]}" if takes_degree else None
    return f"{lexicon.words[form]} {lexicon.words[particle]}".strip()


def edits_for(analysis: Analysis, lexicon: Lexicon, site: int, lemma: int) -> list[Edit]:
    """Return the edits that put a lemma at a site, or none where it would not fit."""
    tokens, tag = analysis.tokens, analysis.parse.tag
    phrase = inflected(lexicon, lemma, tag[site])
    if phrase is None or SKIP in tokens.written(site):
        return []
    start, end = int(tokens.start[site]), int(tokens.end[site])
    own_particle, particle = analysis.particle[site], lexicon.parts[1, lemma]
    following = tokens.neighbours(np.array([site]), np.array([1]))[0, 0]
    if own_particle >= 0 and analysis.form[own_particle] == particle:
        phrase = phrase.partition(" ")[0]
    elif own_particle >= 0:
        if tokens.text[end : tokens.start[own_particle]] != " ":
            return []
        end = int(tokens.end[own_particle])
    elif (
        particle
        and following >= 0
        and (tag[following] == Tag.PRONOUN or analysis.form[following] == particle)
    ):
        return []  # Nobody says "turn on it" or "turn on on".
    edit = Edit(start, end, _cased(phrase, tokens, site))
    return [edit, *_article_edits(analysis, lexicon, site, phrase.partition(" ")[0])]


def _cased(phrase: str, tokens: Tokens, site: int) -> str:
    if tokens.shape[site] == Shape.UPPER:
        return phrase.upper()
    if tokens.shape[site] != Shape.TITLE:
        return phrase
    near = tokens.neighbours(np.array([site]), np.array([-1, 1, 2, 3]))[0]
    before, *following = np.where(near >= 0, tokens.shape[near], Shape.PUNCTUATION)
    in_title = before in (Shape.LOWER, Shape.TITLE) or Shape.TITLE in following
    return phrase.title() if in_title else phrase.capitalize()


def _article_edits(analysis: Analysis, lexicon: Lexicon, site: int, word: str) -> list[Edit]:
    tokens = analysis.tokens
    before = tokens.neighbours(np.array([site]), np.array([-1, -2]))[0]
    is_quoted = before[0] >= 0 and tokens.spellings(before[:1])[0] in _QUOTES
    article = int(before[int(is_quoted)])
    takes_an = int(lexicon.takes_an[lexicon.words.id(word)])
    if article < 0 or analysis.form[article] != lexicon.articles[1 - takes_an]:
        return []
    ending = "N" if tokens.shape[site] == Shape.UPPER and tokens.written(article).isupper() else "n"
    text = tokens.written(article)[0] + ending * takes_an
    return [Edit(int(tokens.start[article]), int(tokens.end[article]), text)]
