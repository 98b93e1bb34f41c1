"""`check --context` beside harper.js, as whole processes on the same text."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import COLLOLINT, Bench, Row, Run
from huggingface_hub.constants import HF_HOME

HARPER = "harper.js@2.10.0"
HARPER_SCRIPT = """
import { readFileSync } from "node:fs";
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const text = readFileSync(process.argv[2], "utf8");
const lints = await new LocalLinter({ binary }).lint(text, { language: "plaintext" });
console.log(lints.length);
"""


def run(bench: Bench) -> Iterator[Row]:
    os.environ["HF_HOME"] = HF_HOME  # Keep the download when the cache folder moves.
    harper = install_harper(bench)
    first = time_collolint(bench, write_text(bench, 10), repeats=1)
    yield Row(
        "first use, which converts the model",
        f"{first.seconds:.1f} s, {first.peak_megabytes:,.0f} MB",
    )
    for size in (1_000, 10_000, 100_000) if bench.large else (1_000, 10_000):
        path = write_text(bench, size)
        words = len(path.read_text(encoding="utf-8").split())
        ours, theirs = time_collolint(bench, path), bench.time("node", harper, path)
        yield Row(
            f"{size:,} words",
            f"{words / ours.seconds:,.0f} words/s, {ours.peak_megabytes:,.0f} MB",
            f"harper.js {words / theirs.seconds:,.0f} words/s, {theirs.peak_megabytes:,.0f} MB",
            f"{theirs.seconds / ours.seconds:.2f} times its speed",
        )


def write_text(bench: Bench, words: int) -> Path:
    path = bench.scratch / f"{words}.txt"
    path.write_text("\n\n".join(bench.paragraphs(words)), encoding="utf-8")
    return path


def install_harper(bench: Bench) -> Path:
    """Return a script that lints one file. Node also exits with 1 on a crash, so try it here."""
    folder = bench.scratch / "harper"
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, HARPER], check=True)
    script = folder / "lint.mjs"
    script.write_text(HARPER_SCRIPT, encoding="utf-8")
    subprocess.run(["node", script, write_text(bench, 10)], check=True, stdout=subprocess.DEVNULL)
    return script


def time_collolint(bench: Bench, path: Path, repeats: int = 3) -> Run:
    def cold_run() -> Run:
        shutil.rmtree(bench.scratch / "cache/collolint/context-scores", ignore_errors=True)
        return bench.time(COLLOLINT, "check", "--context", "--no-cache", path, repeats=1)

    return min((cold_run() for _ in range(repeats)), key=lambda run: run.seconds)
