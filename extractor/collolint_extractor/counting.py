"""Count the pairs in one part of a corpus. This is all that a worker does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collolint.analysis import characters as ch
from collolint.analysis.analyser import batches
from collolint.analysis.pairs import Relation
from collolint.analysis.tokens import Shape, Tokens, tokenize
from collolint.arrays import Bools, Ints, find, narrowest, run_starts, spread_ranges
from collolint.errors import CollolintError
from collolint.model.bundle import english_analyser
from collolint.model.pairs import LINKS, AnyRelation, Untyped
from collolint.model.smadja import WINDOW
from collolint.model.words import UNKNOWN
from collolint_extractor.shards import BARRIER, Shard, distinct, text_of

WIDEST_WINDOW = 20
_LARGE_BLOCK = 24 << 20
_CLAUSE_MARKS = np.sort(ch.word_keys(list(".,;:!?。，、；：！？।،؟")))


@dataclass(frozen=True)
class Counting:
    """All that decides a shard's contents, beside its text."""

    analyser: int | None  # The analyser's checksum, or None to count forms.
    window: int = WINDOW
    stopwords: tuple[str, ...] = ()
    keeps_text: bool = True

    @property
    def is_typed(self) -> bool:
        return self.analyser is not None

    @property
    def relations(self) -> list[AnyRelation]:
        return list(Relation) if self.is_typed else [Untyped.NEARBY]


class _Occurrences(NamedTuple):
    relation: Ints
    link: Ints
    first: Ints
    second: Ints
    distance: Ints
    position: Ints


class _Text:
    """The words of a shard in order, with a barrier for all else and around each sentence."""

    def __init__(self, masked: str) -> None:
        self._masked = masked
        self._parts: list[tuple[Ints, Ints, Ints, Ints]] = []
        self._length = 1
        self.sizes = np.zeros(2, int)

    def add(self, offset: int, tokens: Tokens, is_word: Bools) -> Ints:
        """Append a batch, and return each of its tokens' positions."""
        position = self._length + np.arange(len(tokens)) + tokens.sentence
        at = np.flatnonzero(is_word)
        spans = tokens.start[at] + offset, tokens.end[at] + offset
        self._parts.append((position[at], tokens.key[at], *spans))
        self._length = int(position.max(initial=self._length)) + 2
        self.sizes += np.count_nonzero(tokens.shape != Shape.PUNCTUATION), len(tokens)
        return position

    def number(self) -> tuple[Ints, dict[str, Ints], Ints]:
        """Return the text as ids, the arrays of its words, and their letters' classes."""
        position, key, start, end = map(np.concatenate, zip(*self._parts, strict=True))
        order = np.argsort(key)
        firsts = run_starts(key[order])
        frequencies = np.diff(firsts, append=len(order))
        ids = np.full(self._length, BARRIER, np.int32)
        ids[position[order]] = np.repeat(np.arange(1, len(firsts) + 1, dtype=np.int32), frequencies)
        examples = order[firsts]
        word, places = spread_ranges(start[examples], end[examples] - start[examples])
        kinds, letters = ch.classify(text_of(ch.code_points(self._masked)[places]))
        is_shown = kinds != ch.HIDDEN
        words = {
            "keys": np.insert(key[examples], 0, BARRIER),
            "frequencies": np.insert(frequencies, 0, 0),
            "lengths": np.bincount(word[is_shown] + 1, minlength=1),
            "letters": letters[is_shown],
        }
        return ids, words, kinds[is_shown]


def count_shard(masked: str, counting: Counting) -> Shard:
    # Once glibc has freed a block this large, it reuses the memory of smaller arrays instead of
    # having the kernel zero new pages for each (see M_MMAP_THRESHOLD in mallopt(3)).
    np.empty(_LARGE_BLOCK, np.uint8)
    text = _Text(masked)
    find_pairs = _typed_pairs if counting.is_typed else _nearby_pairs
    ids, words, pairs = find_pairs(masked, text, counting)
    rows, positions = _add_up(pairs, len(words["keys"]), counting)
    arrays = words | rows | {"text": ids[: len(ids) * counting.keeps_text], "positions": positions}
    exact = {name: arrays.pop(name) for name in ("keys", "distance")}
    return Shard(text.sizes, **exact, **{name: narrowest(array) for name, array in arrays.items()})


def _typed_pairs(
    masked: str, text: _Text, counting: Counting
) -> tuple[Ints, dict[str, Ints], _Occurrences]:
    analyser = english_analyser()
    if analyser.checksum != counting.analyser:
        raise CollolintError("a worker has another English model; install one release everywhere")
    lexicon, parts = analyser.lexicon, []
    for offset, batch in batches(masked):
        analysis = analyser.analyse(batch)
        position = text.add(offset, analysis.tokens, analysis.shape <= Shape.NUMBER)
        pairs, lemma = analysis.pairs, analysis.lemma
        link = lexicon.links[lemma[pairs.link]] * (pairs.link >= 0)
        both = lemma[pairs.first], lemma[pairs.second]
        columns = pairs.relation, link, *both, pairs.distance, position[pairs.first]
        parts.append([column[abs(pairs.distance) <= counting.window] for column in columns])
    found = _Occurrences(*map(np.concatenate, zip(*parts, strict=True)))
    ids, words, _ = text.number()

    # Lemmas are numbered after the forms. A word that the lexicon lacks is its own lemma.
    members = np.stack([found.first, found.second])
    lemmas = distinct(members[members != UNKNOWN])
    as_written = ids[np.stack([found.position, found.position + found.distance])]
    as_lemmas = len(words["keys"]) + lemmas.searchsorted(members)
    first, second = np.where(members == UNKNOWN, as_written, as_lemmas)
    words = _with_words(words, [lexicon.words[lemma] for lemma in lemmas.tolist()])
    return ids, words, found._replace(first=first, second=second)


def _with_words(words: dict[str, Ints], spellings: Sequence[str]) -> dict[str, Ints]:
    added = {
        "keys": ch.word_keys(spellings),
        "frequencies": np.zeros(len(spellings), int),
        "lengths": np.array([len(word) for word in spellings], int),
        "letters": ch.code_points("".join(spellings)),
    }
    return {name: np.concatenate([words[name], added[name]]) for name in words}


def _nearby_pairs(
    masked: str, text: _Text, counting: Counting
) -> tuple[Ints, dict[str, Ints], _Occurrences]:
    """Find skip-bigrams, each once, with the word of the lower key first."""
    for offset, batch in batches(masked):
        tokens = tokenize(batch)
        text.add(offset, tokens, (tokens.shape <= Shape.NUMBER) & ~_fragments(tokens))
    ids, words, kinds = text.number()
    highest_kind = np.zeros(len(words["keys"]), np.uint8)
    np.maximum.at(highest_kind, np.repeat(np.arange(len(highest_kind)), words["lengths"]), kinds)
    highest_kind[BARRIER] = ch.PUNCTUATION
    is_stopword = find(np.sort(ch.word_keys(counting.stopwords)), words["keys"]) >= 0
    is_member = (highest_kind < ch.DIGIT) & ~is_stopword

    at = np.flatnonzero(is_member.take(ids)).astype(np.int32)
    # With a window's width added for each barrier, words on its two sides are too far apart.
    place = (
        at + counting.window * np.cumsum((highest_kind > ch.DIGIT).take(ids), dtype=np.int32)[at]
    )
    lefts = [
        np.flatnonzero(place[step:] - place[:-step] <= counting.window)
        for step in range(1, counting.window + 1)
    ]
    left = at.take(np.concatenate(lefts))
    right = at.take(np.concatenate([index + step for step, index in enumerate(lefts, 1)]))
    one, other = ids.take(left), ids.take(right)
    position, distance = np.where(one <= other, left, right), (right - left).astype(np.int8)
    distance *= np.where(one <= other, np.int8(1), np.int8(-1))
    # A word beside itself counts in both directions.
    twins = np.flatnonzero(one == other)
    first = np.append(np.minimum(one, other), one[twins])
    second = np.append(np.maximum(one, other), one[twins])
    position, distance = np.append(position, right[twins]), np.append(distance, -distance[twins])
    relation, link = np.full(len(first), Untyped.NEARBY, np.uint8), np.zeros(len(first), np.uint8)
    return ids, words, _Occurrences(relation, link, first, second, distance, position)


def _fragments(tokens: Tokens) -> Bools:
    """Mark tokens that are part of a written word: the "john" of "john's".

    Where the text already has spaces around its punctuation, so is the "mr" of "mr.".
    """
    is_glued = tokens.end[:-1] == tokens.start[1:]
    is_sign = tokens.shape == Shape.PUNCTUATION
    signs = np.flatnonzero(is_sign[1:])
    marks = signs[find(_CLAUSE_MARKS, tokens.key[signs + 1]) >= 0]
    if 2 * np.count_nonzero(is_glued[marks]) > len(marks):
        is_glued &= ~is_sign[:-1] & ~is_sign[1:]
    fragments = np.zeros(len(tokens), bool)
    fragments[:-1] = is_glued
    fragments[1:] |= is_glued
    return fragments


def _add_up(pairs: _Occurrences, words: int, counting: Counting) -> tuple[dict[str, Ints], Ints]:
    """Return the distinct rows with their counts, and their positions in the same order."""
    columns = pairs._replace(distance=pairs.distance + counting.window)[:-1]
    packed = np.zeros(len(pairs.first), np.int64)
    widths = [
        8,
        (LINKS - 1).bit_length(),
        *[words.bit_length()] * 2,
        WIDEST_WINDOW.bit_length() + 1,
    ]
    for column, width in zip(columns, widths, strict=True):
        packed <<= width
        packed |= column
    if counting.keeps_text:
        order = np.argsort(packed, kind="stable")
        packed, positions = packed[order], pairs.position[order]
    else:
        packed.sort()
        positions = pairs.position[:0]
    starts = run_starts(packed)
    rows, packed = {"count": np.diff(starts, append=len(packed))}, packed[starts]
    for name, width in reversed(list(zip(pairs._fields, widths, strict=False))):
        rows[name] = packed & ((1 << width) - 1)
        packed >>= width
    rows["distance"] = (rows["distance"] - counting.window).astype(np.int8)
    return rows, positions
