"""The language server, timed through the protocol by the tests' client."""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from harness import Bench, Row

sys.path.insert(0, str(Path(__file__).parents[2] / "tests/server"))
from lsp_client import Buffer, Client

TYPED = "It depends of the weather. "
ERROR = " I did a mistake."


def run(bench: Bench) -> Iterator[Row]:
    home = str(bench.scratch)
    started = time.perf_counter()
    with Client(XDG_CONFIG_HOME=home, XDG_CACHE_HOME=home) as client:
        client.initialize()
        client.open("untitled:first", ERROR).diagnostics()
        yield Row("start to first diagnostics", _milliseconds(time.perf_counter() - started))
        yield from _typing(bench, client)
        yield _hover_during_check(bench, client)
    # Python keeps much of what the largest document above took.
    with Client(XDG_CONFIG_HOME=home, XDG_CACHE_HOME=home) as client:
        client.initialize()
        yield _memory(bench, client)


def _typing(bench: Bench, client: Client) -> Iterator[Row]:
    cases = [("markdown", 1_000, 1_000), ("markdown", 100_000, 1_000), ("markdown", 100_000, 100)]
    cases += [
        (language, words, 1_000)
        for language in ("plaintext", "latex")
        for words in (1_000, 100_000)
    ]
    if bench.large:
        cases.append(("markdown", 1_000_000, 1_000))
    smallest: dict[str, float] = {}
    for language, words, words_per_error in cases:
        buffer = client.open("untitled:typing", _essay(bench, words, words_per_error), language)
        findings = len(buffer.diagnostics())
        slow = _95th(list(_keystrokes(buffer, sentences=8)))
        base = smallest.setdefault(language, slow)
        yield Row(
            f"keystroke to diagnostics, 95th percentile: {language}, {words:,} words, "
            f"{findings:,} findings",
            _milliseconds(slow),
            comparison=f"{slow / base:.1f} times that at 1,000 words" if words > 1_000 else "",
        )
        client.close_all()


def _hover_during_check(bench: Bench, client: Client) -> Row:
    buffer = client.open("untitled:hover", f"The decision.\n\n{_essay(bench, 100_000)}")
    buffer.hover("decision")  # This one also waits for the markup to be read.
    times = []
    while not client.unread:
        started = time.perf_counter()
        buffer.hover("decision")
        times.append(time.perf_counter() - started)
    client.close_all()
    return Row(
        f"hover while 100,000 words are checked, slowest of {len(times)}", _milliseconds(max(times))
    )


def _memory(bench: Bench, client: Client) -> Row:
    held = client.open("untitled:held", _essay(bench, 100_000))
    held.diagnostics()
    buffer = client.open("untitled:edited", _essay(bench, 1_000))
    server, sizes = psutil.Process(client.process.pid), []
    edits = 10_000 if bench.large else 2_000
    for number in (500, edits):
        for _ in _keystrokes(buffer, sentences=number // (len(TYPED) + 1) + 1):
            pass
        sizes.append(server.memory_info().rss / 1e6)
    return Row(
        f"memory with 100,000 words open, before and after {edits:,} checked edits",
        f"{sizes[0]:.0f} MB, {sizes[1]:.0f} MB",
    )


def _essay(bench: Bench, words: int, words_per_error: int = 1_000) -> str:
    paragraphs, since_error = [], words_per_error
    for paragraph in bench.paragraphs(words):
        since_error += len(paragraph.split())
        errors, since_error = divmod(since_error, words_per_error)
        # A lone dollar would open maths.
        paragraphs.append(paragraph.replace("$", "") + ERROR * errors)
    return "\n\n".join(paragraphs)


def _keystrokes(buffer: Buffer, sentences: int) -> Iterator[float]:
    """Type a sentence at random paragraphs and delete it again. Yield the time of each edit."""
    chance = random.Random(0)
    for _ in range(sentences):
        start = buffer.text.rfind("\n", 0, chance.randrange(len(buffer.text))) + 1
        edits = [(at, at, letter) for at, letter in enumerate(TYPED, start)]
        for edit in (*edits, (start, start + len(TYPED), "")):
            message, started = buffer.change(*edit), time.perf_counter()
            buffer.client.write(message)
            buffer.diagnostics()
            yield time.perf_counter() - started


def _95th(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"
