"""Seeded properties that hold in every format, for sound markup and for junk."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collolint.checker import Checker
from collolint.documents import read_document
from collolint.formats import FORMATS, mask_source
from collolint.formats.incremental import MaskedText
from collolint.settings import Settings

PIECES = [
    *"*_`[](){}<>|\\$#%&:\"'+-=~@/.! \t\r\0é🌧\ufeff",
    *["\n", "\n\n", "\r\n", "\r\n\r\n", "word ", "Text", "\n\nA line.\n\n", "\n- item\n"] * 4,
    *["```\n", "~~~\n", "---\n", "===\n", "    ", "> ", "1. ", "# ", "$$\n", "&amp;", "[a]: b\n"],
    *["[a]", "[^a]", "[^a]: ", "|a|\n|-|\n", "!!! note\n", "<div>", "<pre>", "</pre>", "<code>"],
    *["<!--", "-->", "/*", "*/", "// ", '"""', ".. ", "::\n", "\\begin{a}", "\\end{a}", "#f["],
    *(f"<!-- collolint: {kind} -->" for kind in ("off", "on", "ignore-next-line")),
]
junk = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


@pytest.mark.parametrize("format_name", FORMATS)
@given(source=junk)
def test_a_mask_keeps_every_word_in_its_place(format_name, source):
    masked = mask_source(source, format_name, Settings())
    assert len(masked) == len(source)
    for word in re.finditer(r"[^\W_]+", masked):
        assert source[word.start() : word.end()] == word[0]


@pytest.mark.parametrize("format_name", ["markdown", "text", "rst"])
@given(blocks=st.lists(junk, max_size=6), data=st.data())
def test_editing_gives_the_mask_of_a_fresh_reading(format_name, blocks, data):
    text = MaskedText("\n\nOne.\n\nTwo.\n\n".join(blocks), format_name, Settings())
    for _ in range(8):
        start = data.draw(st.integers(0, len(text.source)))
        end = min(start + data.draw(st.sampled_from([0, 1, 2, 30])), len(text.source))
        typed = data.draw(st.sampled_from(["", *PIECES]))
        expected = text.source[:start] + typed + text.source[end:]
        text.edit(start, end, typed)
        assert text.source == expected
        assert text.masked == mask_source(expected, format_name, Settings())


def test_a_new_fence_hides_all_that_follows_and_its_removal_shows_it():
    text = MaskedText("A paragraph.\n\n" * 200, "markdown", Settings())
    text.edit(14 * 50, 14 * 50, "```\n")
    assert text.masked.count("paragraph") == 50
    text.edit(14 * 50, 14 * 50 + 4, "")
    assert text.masked.count("paragraph") == 200


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [("", "\\(", "a\n- b\n- c\n* \\)"), ("-\n\n- a\n  ```\n\nb\n", "c", "")],
    ids=["a formula runs over items", "a loose list looks tight in the window"],
)
def test_edits_that_fuzzing_found(before, typed, after):
    text = MaskedText(before + after, "markdown", Settings())
    text.edit(len(before), len(before), typed)
    assert text.masked == mask_source(text.source, "markdown", Settings())


# For each kind of file: a block of prose, emphasis, and something that is not prose.
KINDS = {
    "a.txt": ("%\n\n", "%", "-----\n\n"),
    "a.md": ("> %\n\n", "**%**", "```\nI did a mistake.\n```\n\n"),
    "a.ipynb": ("%\n\n", "*%*", '`"I did a mistake."`\n\n'),
    "a.mdx": ("<A b={1}>\n  %\n</A>\n\n", "_%_", "{'I did a mistake.'}\n\n"),
    "a.rst": (".. note:: %\n\n", "*%*", ".. I did a mistake.\n\n"),
    "a.adoc": ("* %\n\n", "_%_", "----\nI did a mistake.\n----\n\n"),
    "a.tex": ("\\caption{%}\n", "\\emph{%}", "$I did a mistake.$\n\n"),
    "a.typ": ("#box[%]\n", "#emph[%]", '#let a = "I did a mistake."\n'),
    "a.html": ("<p>%</p>\n", "<b>%</b>", "<pre>I did a mistake.</pre>"),
    "COMMIT_EDITMSG": ("%\n\n", "%", "# I did a mistake.\n"),
    "a.py": ('"""%"""\n', "*%*", "a = 'é I did a mistake.'\n"),
    **dict.fromkeys(
        ["a.js", "a.ts", "a.tsx", "a.rs", "a.go"],
        ("// %\n\n", "*%*", 'const a = "é I did a mistake.";\n'),
    ),
}
ERRORS = [
    ("I % a mistake in the test.", "did", "made"),
    ("The price depends % the season.", "of", "on"),
    ("We had % rain on Monday.", "strong", "heavy"),
]


@pytest.fixture(scope="module")
def checker():
    return Checker(Settings())


@pytest.mark.parametrize("name", KINDS)
@settings(max_examples=12)
@given(
    blocks=st.lists(
        st.tuples(
            st.sampled_from(ERRORS),
            st.sampled_from(["", "🌧🌧. ", "“Café.” ", "東京. "]),
            st.booleans(),
            st.booleans(),
        ),
        min_size=1,
        max_size=4,
    ),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    saved=st.sampled_from([("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be")]),
)
def test_spans_slice_the_source_and_fixes_change_nothing_else(
    checker, name, blocks, newline, saved
):
    block, emphasis, other = KINDS[name]

    def write(is_fixed):
        text = ""
        for (sentence, *words), opening, is_stressed, has_other in blocks:
            word = (emphasis if is_stressed else "%").replace("%", words[is_fixed])
            text += other * has_other + block.replace("%", opening + sentence.replace("%", word))
        text = text.replace("\n", newline)
        if name == "a.ipynb":
            text = json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(1)}]})
        return (saved[0] + text).encode(saved[1])

    document = read_document(write(False), Path(name))
    [part] = document.parts
    findings = checker.check(part.text, part.format_name)
    wrong = [error[1] for error, *_ in blocks]
    assert [part.text[f.start : f.end] for f in findings] == [f.text for f in findings] == wrong
    edits = [edit for finding in findings for edit in finding.suggestions[0].edits]
    assert document.edited([edits]) == write(True)
