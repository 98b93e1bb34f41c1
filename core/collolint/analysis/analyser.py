"""The one analysis that building and checking share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Pairs, find_pairs
from collolint.analysis.parser import Parse, Parser
from collolint.analysis.refinement import refine
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.analysis.tokens import Shape, Tokens, tokenize
from collolint.arrays import Bools, Ints, run_starts
from collolint.formats.mask import BREAK
from collolint.model.arrayfile import open_arrays
from collolint.model.words import UNKNOWN, Words

BATCH_CHARACTERS = 200_000
FUNCTION_WORD_IDS = 200  # Titles keep only words this common in lower case.


@dataclass(frozen=True)
class Analysis:
    """Arrays with an entry for each token. Word ids are the lexicon's."""

    tokens: Tokens
    form: Ints
    shape: Ints  # As in `tokens`, less the capitals of a title or of a sentence's start.
    parse: Parse
    lemma: Ints  # A verb's lemma includes its particle.
    particle: Ints  # The index of a verb's particle, or -1.
    pairs: Pairs


class Analyser:
    def __init__(self, lexicon: Lexicon, parser: Parser, checksum: int = 0) -> None:
        self.lexicon, self._parser, self.checksum = lexicon, parser, checksum

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_arrays(path, "analyser") as file:
            lexicon = Lexicon(Words(**file.section("words")), **file.section("lexicon"))
            return cls(lexicon, Parser(file.section("parser")), file.checksum)

    def analyse(self, masked: str) -> Analysis:
        """Analyse one batch of masked text; `batches` cuts a long text to size."""
        lexicon = self.lexicon
        tokens = tokenize(masked)
        form = lexicon.words.ids_of_keys(tokens.key)
        shape = true_shapes(tokens, form, lexicon)
        parse = self._parser.parse(form, tokens.ending, shape, tokens.sentence)
        refine(parse, form, shape, tokens.sentence, lexicon)
        kind = CLASS_OF_TAG[parse.tag]
        lemma = np.where(kind > 0, lexicon.lemmas[kind, form], form)
        # "Lay" and "found" are verbs of their own, unless they are in the past tense.
        twofold = np.flatnonzero((parse.tag == Tag.VERB) & (lemma != form))
        twofold = twofold[lexicon.inflect(form[twofold], np.array(Tag.VERB_ING)) != UNKNOWN]
        lemma[twofold] = form[twofold]

        particles = np.flatnonzero((parse.tag == Tag.PARTICLE) & (parse.target[0] >= 0))
        particles = particles[kind[parse.target[0, particles]] == WordClass.VERB]
        verbs = parse.target[0, particles]
        particle = np.full(len(tokens), -1)
        particle[verbs] = particles
        lemma[verbs] = lexicon.phrasal(lemma[verbs], form[particle[verbs]])

        is_word = (shape <= Shape.MIXED) & ((particle < 0) | (lemma != UNKNOWN))
        is_link = lexicon.links[lemma] > 0
        pairs = find_pairs(parse, is_word, is_link, is_barrier=shape == Shape.CODE)
        return Analysis(tokens, form, shape, parse, lemma, particle, pairs)


def true_shapes(tokens: Tokens, form: Ints, lexicon: Lexicon) -> Ints:
    """Return the shapes that the words would have in the middle of an ordinary sentence."""
    shape, sentence = tokens.shape.copy(), tokens.sentence

    def in_sentence(marks: Bools) -> Ints:
        return np.bincount(sentence, marks)[sentence]

    is_common = lexicon.is_common[form]
    lower, upper = shape == Shape.LOWER, shape == Shape.UPPER
    capitalised = upper | (shape == Shape.TITLE)
    is_minor = (form != UNKNOWN) & (form < FUNCTION_WORD_IDS) | (lexicon.links[form] > 0)
    in_title = (in_sentence(lower & ~is_minor) == 0) & (
        in_sentence(capitalised) >= in_sentence(lower)
    )
    words = np.flatnonzero(shape != Shape.PUNCTUATION)
    is_first = np.zeros(len(shape), bool)
    is_first[words[run_starts(sentence[words])]] = True
    is_stressed = upper & (tokens.end - tokens.start > 2)
    shape[upper & (in_sentence(lower) == 0)] = Shape.TITLE
    shape[capitalised & is_common & (in_title | is_first | is_stressed)] = Shape.LOWER
    shape[(tokens.shape == Shape.TITLE) & (form == lexicon.code_form)] = Shape.CODE
    return shape


def batches(masked: str) -> Iterator[tuple[int, str]]:
    """Cut masked text between blocks, or else sentences. Yield each part with its offset."""
    start = 0
    while len(masked) - start > BATCH_CHARACTERS:
        limit = start + BATCH_CHARACTERS
        cuts: Iterable[int] = (masked.rfind(s, start + 1, limit) for s in (BREAK, ". ", ".\n", " "))
        end = next((cut + 1 for cut in cuts if cut > 0), limit)
        yield start, masked[start:end]
        start = end
    yield start, masked[start:]
