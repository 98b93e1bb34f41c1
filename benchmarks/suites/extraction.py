"""`extract` and `build` beside gensim's Phrases and NLTK's collocation finder."""

import contextlib
import itertools
import lzma
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from gensim.parsing.preprocessing import STOPWORDS
from harness import COLLOLINT, Bench, Row, Run

# Each peer counts the corpus, scores the pairs and prints them, as `extract` does.
GENSIM = """
import sys
from gensim.models.phrases import Phrases
from gensim.models.word2vec import LineSentence

stopwords = frozenset(open(sys.argv[2]).read().split())
phrases = Phrases(LineSentence(sys.argv[1]), connector_words=stopwords)
print(*phrases.export_phrases().items(), sep="\\n")
"""
NLTK = """
import sys
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

stopwords = frozenset(open(sys.argv[2]).read().split())
finder = BigramCollocationFinder.from_words(open(sys.argv[1]).read().split(), window_size=6)
finder.apply_freq_filter(5)
finder.apply_word_filter(lambda word: word in stopwords or not word.isalpha())
print(*finder.score_ngrams(BigramAssocMeasures.pmi), sep="\\n")
"""
TOKEN = re.compile(r"\w+(?:['-]\w+)*|\S")


def run(bench: Bench) -> Iterator[Row]:
    stopwords = bench.scratch / "stopwords.txt"
    stopwords.write_text("\n".join(STOPWORDS))
    for millions in (2, 20) if bench.large else (2,):
        yield from _beside_peers(bench, millions, stopwords)
    lookup = bench.time(COLLOLINT, "lookup", "decision")
    yield Row("`lookup decision`", f"{lookup.seconds:.2f} s")
    if bench.large:
        yield from _whole_corpus(bench)


def _beside_peers(bench: Bench, millions: int, stopwords: Path) -> Iterator[Row]:
    sources = "oanc-slate", "wikipedia-core-2", "wikipedia-core-3"
    paragraphs = bench.paragraphs(millions * 10**6, *sources)
    written, tokens = bench.scratch / "written.txt", bench.scratch / "tokens.txt"
    written.write_text("\n".join(paragraphs), "utf-8")
    tokens.write_text("\n".join(" ".join(TOKEN.findall(p.lower())) for p in paragraphs), "utf-8")
    size, repeats = f"{millions}M words", 3 if millions < 10 else 1

    def row(case: str, ours: Run, name: str, peer: Run) -> Row:
        speed = f"{peer.seconds / ours.seconds:.2f} times its speed"
        times = f"{ours.seconds:.2f} s", f"{name}: {peer.seconds:.2f} s"
        return Row(f"{case}, {size}", *times, speed)

    options = "--forms", "--stopwords", stopwords, "--format", "csv"
    forms = bench.time(COLLOLINT, "extract", tokens, *options, repeats=repeats)
    gensim = bench.time(sys.executable, "-c", GENSIM, tokens, stopwords, repeats=repeats)
    yield row("`extract --forms`", forms, "gensim Phrases", gensim)
    if millions < 10:
        nltk = bench.time(sys.executable, "-c", NLTK, tokens, stopwords, repeats=1)
        yield row("`extract --forms`", forms, "NLTK, window of 6", nltk)
    build = _measure_build(bench, written)[0]
    yield row("`build`, tagged", build, "gensim Phrases", gensim)


def _whole_corpus(bench: Bench) -> Iterator[Row]:
    sources, tenth = sorted(bench.corpus.glob("english/*.xz")), bench.scratch / "tenth"
    tenth.mkdir()
    for source in sources:
        with lzma.open(source) as lines, lzma.open(tenth / source.name, "w", preset=0) as sample:
            sample.writelines(itertools.islice(lines, 0, None, 10))
    (part, part_words), (whole, words) = (
        _measure_build(bench, tenth),
        _measure_build(bench, *sources),
    )
    yield Row(f"`build --memory 2GB`, a tenth: {part_words / 1e6:.0f}M words", _figures(part))
    ratio = whole.seconds / words / (part.seconds / part_words)
    case = f"`build --memory 2GB`, the whole corpus: {words / 1e6:.0f}M words"
    yield Row(case, _figures(whole), comparison=f"{ratio:.2f} times the tenth's time per word")


def _measure_build(bench: Bench, *inputs: Path) -> tuple[Run, int]:
    """Return the time, the peak memory of all processes together, and the number of words."""
    command = [COLLOLINT, "build", *inputs, "-o", bench.scratch / "bench.model", "--memory", "2GB"]
    peak, start = 0, time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as build:
        while build.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (build, *build.children())))
            time.sleep(0.05)
        seconds = time.perf_counter() - start
        if not (words := re.search(r"([\d,]+) words", build.stdout.read())):
            raise RuntimeError("the build failed")
    return Run(seconds, peak / 2**20), int(words[1].replace(",", ""))


def _figures(timed: Run) -> str:
    return f"{timed.seconds:.2f} s, {timed.peak_megabytes:.0f} MB"
