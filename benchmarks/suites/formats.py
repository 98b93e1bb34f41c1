"""The same prose in every format: masking alone, and the whole check beside Markdown's."""

import json
import re
import textwrap
import time
from collections.abc import Callable, Iterator

from harness import COLLOLINT, Bench, Row

from collolint.documents import read_document
from collolint.formats import mask_source
from collolint.formats.incremental import MaskedText
from collolint.settings import Settings

WORDS = 100_000
KEYSTROKES = 200

# For each suffix: the margin of a line of prose, emphasis, and a block with its share of markup.
STYLES = {
    "md": ("", "*{}*", "{}\nSee `f(x)` and [this](a.md).\n\n"),
    "txt": ("", "{}", "{}\n\n"),
    "ipynb": ("", "*{}*", "{}\nSee `f(x)` and [this](a.md).\n\n"),
    "mdx": ("  ", "*{}*", '<Note kind="a">\n{}\n  See `f(x)`.\n</Note>\n\n'),
    "rst": ("", "*{}*", "{}\nSee ``f(x)`` and `this <a.html>`_.\n\n"),
    "adoc": ("", "_{}_", "{}\nSee `f(x)` and link:a.html[this].\n\n"),
    "tex": ("", "\\emph{{{}}}", "{}\nSee $f(x)$ and~\\cite{{a}}.\n\n"),
    "typ": ("", "_{}_", '{}\nSee $f(x)$ and #link("a")[this].\n\n'),
    "html": ("", "<em>{}</em>", '<p>{}\nSee <code>f(x)</code> and <a href="a">this</a>.</p>\n'),
    "py": ("    ", "*{}*", 'def f(x):\n    """\n{}\n    """\n    return x + 1\n\n\n'),
    "js": (" * ", "*{}*", "/**\n{}\n */\nfunction f(x) {{\n  return x + 1;\n}}\n\n"),
    "ts": ("// ", "*{}*", "{}\nfunction f(x: number) {{\n  return x + 1;\n}}\n\n"),
    "rs": ("/// ", "*{}*", "{}\nfn f(x: u8) -> u8 {{\n    x + 1\n}}\n\n"),
    "go": ("// ", "*{}*", "{}\nfunc f(x int) int {{\n\treturn x + 1\n}}\n\n"),
}


def run(bench: Bench) -> Iterator[Row]:
    paragraphs = [re.sub(r"[^\w ,.;:?!'()-]|_", "", text) for text in bench.paragraphs(WORDS)]
    markdown_seconds = 0.0
    for suffix in STYLES:
        path = bench.scratch / f"long.{suffix}"
        path.write_text(_document(paragraphs, suffix), "utf-8")
        parts = read_document(path.read_bytes(), path).parts
        masking = _fastest(
            lambda parts=parts: [mask_source(p.text, p.format_name, Settings()) for p in parts]
        )
        seconds = bench.time(COLLOLINT, "check", "--no-cache", path).seconds
        markdown_seconds = markdown_seconds or seconds
        yield Row(
            f"{WORDS:,} words, .{suffix}",
            f"{seconds:.2f} s; masking {WORDS / masking / 1e6:.1f}M words/s",
            comparison=f"{seconds / markdown_seconds:.1f} times Markdown's time",
        )
    for suffix, format_name in [("md", "markdown"), ("txt", "text")]:
        short, long = (
            _keystroke(_document(part, suffix), format_name)
            for part in (paragraphs[: len(paragraphs) // 100], paragraphs)
        )
        yield Row(
            f"masking a keystroke in {WORDS:,} words, .{suffix}",
            f"{long * 1000:.2f} ms",
            comparison=f"{short * 1000:.2f} ms in a hundredth of the text",
        )


def _document(paragraphs: list[str], suffix: str) -> str:
    margin, emphasis, block = STYLES[suffix]
    blocks = []
    for paragraph in paragraphs:
        text = re.sub(r"\b[a-z]{10}\b", lambda word: emphasis.format(word[0]), paragraph)
        blocks.append(block.format(textwrap.indent(textwrap.fill(text, 80), margin)))
    if suffix == "ipynb":
        return json.dumps({"cells": [{"cell_type": "markdown", "source": b} for b in blocks]})
    return "".join(blocks)


def _keystroke(source: str, format_name: str) -> float:
    text, middle = MaskedText(source, format_name, Settings()), len(source) // 2
    return (
        _fastest(lambda: [text.edit(middle, middle, " ") for _ in range(KEYSTROKES)]) / KEYSTROKES
    )


def _fastest(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
