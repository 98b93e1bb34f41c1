"""Build the n-gram table from the corpus and CMU Sphinx's language model."""

import lzma
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tokens import tokenize
from collolint.arrays import Array, Floats, Ints, narrowest, run_starts
from collolint.model.ngrams import LEVEL_BITS, LEVEL_STEP, cell_indices, fingerprints, ngram_keys
from collolint.model.words import UNKNOWN
from collolint_extractor.training.sources import Source

ENTRIES = 3_700_000
SPHINX_WORDS = 3e8  # Sphinx gives probabilities; it weighs as much as a corpus of this size.
ALIKE = {
    "the": ("a", "an", "my", "your", "his", "its", "our", "their"),
    ".": ("!", "?", ";", ":"),
}


def build_ngrams(sources: Sequence[Source], sphinx: Path, lexicon: Lexicon) -> dict[str, Array]:
    symbols = _symbols(lexicon)
    stop = lexicon.words.id(".")
    text = np.concatenate([_read(p, symbols, lexicon) for s in sources for p in s.passages()])
    parts = list(_sphinx_frequencies(sphinx, symbols, lexicon))
    for size in (1, 2, 3):
        columns = [text[place : len(text) - size + place + 1] for place in range(size)]
        keys = np.concatenate(
            [
                _keys([column[start : start + 2**22] for column in columns], stop)[0]
                for start in range(0, len(text), 2**22)
            ]
        )
        keys, counts = np.unique(keys, return_counts=True)
        parts.append((keys[counts > 1], counts[counts > 1].astype(float)))
    keys, which = np.unique(np.concatenate([keys for keys, _ in parts]), return_inverse=True)
    frequencies = np.bincount(which, np.concatenate([counts for _, counts in parts]))
    kept = np.argsort(-frequencies, kind="stable")[:ENTRIES]
    levels = np.rint(np.log(frequencies[kept]) / LEVEL_STEP).clip(1, 2**LEVEL_BITS - 1)
    return {"symbols": symbols, "cells": xor_filter(keys[kept], levels.astype(np.uint16))}


def _symbols(lexicon: Lexicon) -> Ints:
    words, symbols = lexicon.words, lexicon.lemmas[0].copy()
    for symbol, others in ALIKE.items():
        symbols[words.ids(others)] = words.id(symbol)
    symbols[[word[:1].isdigit() for word in words.spellings()]] = words.id("two")
    return narrowest(symbols)


def _read(passage: str, symbols: Ints, lexicon: Lexicon) -> Ints:
    tokens = tokenize(passage)
    text = symbols[lexicon.words.ids_of_keys(tokens.key)]
    return np.insert(text, run_starts(tokens.sentence), lexicon.words.id("."))


def _keys(columns: Sequence[Ints], stop: int) -> tuple[Ints, Array]:
    """Return the keys of the n-grams of known words within a sentence, and which those are."""
    is_usable = np.all([column != UNKNOWN for column in columns], axis=0)
    if len(columns) == 3:
        is_usable &= columns[1] != stop
    return ngram_keys(*(column[is_usable] for column in columns)), is_usable


def _sphinx_frequencies(folder: Path, symbols: Ints, lexicon: Lexicon) -> list[tuple[Ints, Floats]]:
    """Chain the conditional probabilities into joint ones, and scale those to frequencies."""
    ids = {word: int(symbols[at]) for at, word in enumerate(lexicon.words.spellings())}
    ids["<s>"] = ids["</s>"] = ids["."]
    found, shorter = [], pl.DataFrame({"history": [""], "before": [np.log10(SPHINX_WORDS)]})
    for size in (1, 2, 3):
        table = pl.read_csv(
            lzma.decompress((folder / f"sphinx-{size}gram.tsv.xz").read_bytes()),
            separator="\t",
            quote_char=None,
            has_header=False,
            new_columns=["ngram", "log"],
        ).with_columns(history=pl.col("ngram").str.replace(r" ?[^ ]+$", ""))
        # The start of a sentence has no probability of its own; it is as frequent as the end.
        end = pl.col("log").filter(pl.col("ngram") == "</s>").first()
        own = pl.when(pl.col("ngram") == "<s>").then(end).otherwise("log")
        table = table.join(shorter, on="history", maintain_order="left")
        table = table.with_columns(log=own + pl.col("before"))
        shorter = table.select(history="ngram", before="log")
        words = table["ngram"].str.split(" ")
        columns = [
            words.list.get(place).replace_strict(ids, default=UNKNOWN).to_numpy()
            for place in range(size)
        ]
        keys, is_usable = _keys(columns, ids["."])
        found.append((keys, 10 ** table["log"].to_numpy()[is_usable]))
    return found


def xor_filter(keys: Ints, levels: Ints) -> Ints:
    """Return cells such that each key's three give its fingerprint and level."""
    width = int(len(keys) * 1.24 / 3) + 64
    places = np.stack(cell_indices(keys, width)) + np.arange(3)[:, None] * width
    load = np.bincount(places.ravel(), minlength=3 * width)
    # Where one key is left in a cell, the sum of the keys' numbers is that key's number.
    owner = np.bincount(places.ravel(), np.tile(np.arange(len(keys)), 3), 3 * width).astype(int)
    rounds = []
    while len(lone := np.flatnonzero(load == 1)):
        peeled, first = np.unique(owner[lone], return_index=True)
        rounds.append((peeled, lone[first]))
        for row in places[:, peeled]:
            np.subtract.at(load, row, 1)
            np.subtract.at(owner, row, peeled)
    if load.any():
        raise RuntimeError("the n-gram filter has no solution: change its number of entries")
    cells, wanted = np.zeros(3 * width, np.uint16), fingerprints(keys) ^ levels
    for peeled, cell in reversed(rounds):
        cells[cell] = wanted[peeled] ^ np.bitwise_xor.reduce(cells[places[:, peeled]])
    return cells.reshape(3, width)
