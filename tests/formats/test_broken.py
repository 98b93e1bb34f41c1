"""Broken markup. At these sizes, a reader that recursed would crash and a quadratic one hang."""

import pytest

from collolint.errors import CollolintError
from collolint.formats import FORMATS, mask_source
from collolint.settings import Settings

OPENERS = [
    "/* a ",
    "[",
    "{",
    "(",
    "> ",
    "*a ",
    "`a ",
    "<a ",
    "<!--",
    "$a ",
    "#f[",
    "\\a{",
    "\\begin{a}",
]
PROGRAMS = ("javascript", "typescript", "tsx", "rust", "go")


@pytest.mark.parametrize("format_name", [name for name in FORMATS if name not in PROGRAMS])
def test_unclosed_markup_leaves_the_text_before_it(prose, format_name):
    opening = "# Text\n\n" if format_name == "python" else "Text\n\n"
    for opener in OPENERS:
        assert prose(opening + opener * 10_000, format_name).startswith("Text")


def test_code_that_defeats_its_parser_is_refused():
    with pytest.raises(CollolintError, match="too broken"):
        mask_source("/* a " * 50_000, "javascript", Settings())
    with pytest.raises(CollolintError, match="nested more than 1,000"):
        mask_source("fn f() { a " + "( > a " * 1000, "rust", Settings())


def test_an_oversize_text_or_an_unknown_format_is_refused():
    with pytest.raises(CollolintError, match="limit"):
        mask_source("a" * 20_000_001, "text", Settings())
    with pytest.raises(CollolintError, match="unknown format 'os'"):
        mask_source("a", "os", Settings())
