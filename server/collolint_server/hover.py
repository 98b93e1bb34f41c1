"""Hover: the evidence for a finding, or a word's entry in the collocations dictionary."""

import math

import numpy as np
from lsprotocol import types

from collolint.analysis.characters import fold
from collolint.analysis.tags import CLASS_OF_TAG, WordClass
from collolint.analysis.tokens import Shape
from collolint.findings import Finding
from collolint.model.collocations import STRAY_SHARE, Collocate, Usage, word_sketch
from collolint.model.smadja import WINDOW
from collolint_server.markup import Markup
from collolint_server.nearby import block_after, block_before
from collolint_server.options import Options
from collolint_server.projects import Dictionary
from collolint_server.review import Review

MOST_COLLOCATES = 8
_BARS = "·▁▂▃▄▅▆▇█"
_CONTENT_WORDS = (WordClass.NOUN, WordClass.VERB, WordClass.ADJECTIVE, WordClass.ADVERB)


def hover(
    review: Review, offset: int, dictionary: Dictionary, markup: Markup, options: Options
) -> types.Hover | None:
    if findings := review.blocks.touching(offset, offset):
        start, end = findings[-1].start, findings[-1].end
        page: str | None = _evidence(findings[-1], dictionary, markup)
    elif options.dictionary and (word := _word_at(review.blocks.masked, offset, dictionary)):
        start, end, lemma = word
        page = _sketch(lemma, dictionary, markup)
    else:
        return None
    kind = types.MarkupKind.Markdown if markup.is_markdown else types.MarkupKind.PlainText
    shown = review.text.range(start, end)
    return types.Hover(types.MarkupContent(kind, page), shown) if page else None


def entry(word: str, dictionary: Dictionary, markup: Markup) -> str | None:
    """Return the entry for a word as someone typed it, with no sentence around it."""
    lexicon, written = dictionary.checker.analyser.lexicon, fold(" ".join(word.split()))
    lemma = lexicon.words[lexicon.lemmas[0, lexicon.words.id(written)]]

    def uses(headword: str) -> int:
        groups = word_sketch(dictionary.checker.models, headword, 1)
        return sum(group.collocates[0].usage.count for group in groups)

    # "Meeting" is a headword of its own; "decisions" is one only by the tagger's slips.
    is_headword = uses(written) >= STRAY_SHARE * uses(lemma)
    return _sketch(written if is_headword else lemma, dictionary, markup)


def _evidence(finding: Finding, dictionary: Dictionary, markup: Markup) -> str:
    usages = [finding.usage, *(suggestion.usage for suggestion in finding.suggestions)]
    # The model leaves out the rarest pairs, so it cannot say that one never occurs.
    floor = dictionary.checker.models[0].metadata["floor"]
    rows = [("", "uses", f"-{WINDOW}".ljust(WINDOW + 1) + f"+{WINDOW}".rjust(WINDOW))]
    for usage in usages:
        label = f"{'✗' if usage is finding.usage else '✓'} {usage.pair}"
        rows.append((label, f"{usage.count:,}" if usage.count else f"<{floor}", _histogram(usage)))
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    table = [f"{pair:{widths[0]}}  {count:>{widths[1]}}  {bars}" for pair, count, bars in rows]
    better = ", ".join(suggestion.text for suggestion in finding.suggestions)
    return "\n\n".join(
        (
            "{} with {}: try {}".format(*map(markup.bold, (finding.text, finding.partner, better))),
            markup.aligned(table),
            "The bars show how far apart the two words stand, and in which order.",
        )
    )


def _histogram(usage: Usage) -> str:
    tallest = max(*usage.by_distance, 1)
    bars = "".join(_BARS[math.ceil(n / tallest * (len(_BARS) - 1))] for n in usage.by_distance)
    return f"{bars[:WINDOW]}|{bars[WINDOW:]}"


def _word_at(masked: str, offset: int, dictionary: Dictionary) -> tuple[int, int, str] | None:
    """Return the span and the lemma of the content word at an offset."""
    analyser, before = dictionary.checker.analyser, block_before(masked, offset)
    analysis = analyser.analyse(before + block_after(masked, offset))
    starts, ends = (
        at + offset - len(before) for at in (analysis.tokens.start, analysis.tokens.end)
    )
    is_content = np.isin(CLASS_OF_TAG[analysis.parse.tag], _CONTENT_WORDS)
    is_content &= analysis.shape < Shape.NUMBER
    for token in np.flatnonzero(is_content & (starts <= offset) & (offset <= ends)).tolist():
        lemma = analyser.lexicon.words[analysis.lemma[token]] or fold(
            analysis.tokens.written(token)
        )
        return int(starts[token]), int(ends[token]), lemma
    return None


def _sketch(lemma: str, dictionary: Dictionary, markup: Markup) -> str | None:
    groups = [
        (group.heading, [_with_link(collocate, group.is_first) for collocate in group.collocates])
        for group in word_sketch(dictionary.checker.models, lemma, MOST_COLLOCATES)
    ]
    if learned := dictionary.learned.entries_with(lemma)[:MOST_COLLOCATES]:
        groups.append(("in this project", [phrase.text for phrase in learned]))
    lines = [f"- {markup.bold(title)}: {markup.text(', '.join(words))}" for title, words in groups]
    return "\n".join((markup.bold(lemma), "", *lines)) if lines else None


def _with_link(collocate: Collocate, follows: bool) -> str:
    words = collocate.usage.pair.link, collocate.word
    return " ".join(filter(None, words if follows else reversed(words)))
