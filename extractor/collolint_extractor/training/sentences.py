"""The model-labelled sentences, in which an error is marked as [wrong>right|also right]."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from collolint.analysis.analyser import Analysis
from collolint.analysis.characters import fold
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG
from collolint.formats.mask import BREAK

MARK = re.compile(r"\[([^]>]+)>([^]]*)\]")
ERROR_FOLDERS = ("errors", "essay_errors")
"""The first covers many errors once each; the second has the common ones in their proportions."""


@dataclass(frozen=True)
class MarkedText:
    text: str
    fixes: dict[int, tuple[str, ...]]  # By the offset of the wrong word.

    @classmethod
    def of(cls, sentences: Iterable[str]) -> "MarkedText":
        parts, fixes, length = [], {}, 0
        for sentence in sentences:
            if mark := MARK.search(sentence):
                fixes[length + mark.start()] = tuple(mark[2].split("|"))
            parts.append(MARK.sub(r"\1", sentence) + BREAK)
            length += len(parts[-1])
        return cls("".join(parts), fixes)

    def meant(self, analysis: Analysis, lexicon: Lexicon) -> dict[int, list[int]]:
        """Return the lemmas that would mend each wrong token."""
        tokens = analysis.tokens.start.searchsorted(list(self.fixes)).tolist()
        return {
            token: [_lemma(fold(fix), token, analysis, lexicon) for fix in fixes]
            for token, fixes in zip(tokens, self.fixes.values(), strict=True)
        }


def _lemma(fix: str, token: int, analysis: Analysis, lexicon: Lexicon) -> int:
    first, _, particle = fix.partition(" ")
    form, tag = lexicon.words.id(first), analysis.parse.tag[token]
    is_lemma = lexicon.inflect(np.array([form]), np.array([tag]))[0] == form
    head = form if is_lemma else lexicon.lemmas[CLASS_OF_TAG[tag], form]
    if not particle and analysis.particle[token] >= 0:
        particle = lexicon.words[analysis.form[analysis.particle[token]]]
    return lexicon.words.id(f"{lexicon.words[head]} {particle}".strip())


def read_lines(folder: Path) -> list[str]:
    """Return the distinct sentences of a folder's files."""
    texts = (path.read_text("utf-8") for path in sorted(folder.glob("*.txt")))
    return list(dict.fromkeys(line for text in texts for line in text.splitlines() if line))


def corrected(sentences: Iterable[str]) -> list[str]:
    """Return each sentence once for each of its fixes."""
    return [
        sentence[: mark.start()] + fix + sentence[mark.end() :]
        for sentence in sentences
        if (mark := MARK.search(sentence))
        for fix in mark[2].split("|")
    ]
