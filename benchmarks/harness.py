"""What every suite shares: inputs cut from a corpus, and timing of whole processes."""

import lzma
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

COLLOLINT = str(Path(sys.executable).with_name("collolint"))


@dataclass(frozen=True)
class Row:
    """One line of the report."""

    case: str
    result: str
    peer: str = ""
    comparison: str = ""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float  # Of the largest process.


@dataclass(frozen=True)
class Bench:
    corpus: Path  # Holds english/ and chinese/.
    scratch: Path
    large: bool  # Also run the cases that take minutes.

    def paragraphs(self, words: int, *sources: str) -> list[str]:
        """Return the first paragraphs of the sources, up to this many words."""
        found: list[str] = []
        for source in sources or ("oanc-slate", "wikipedia-core-2", "wikipedia-core-3"):
            with lzma.open(
                self.corpus / f"english/{source}.txt.xz", "rt", encoding="utf-8"
            ) as lines:
                for line in lines:
                    if words <= 0:
                        return found
                    found.append(line.strip())
                    words -= len(line.split())
        return found

    def time(self, *command: object, repeats: int = 3) -> Run:
        """Return the fastest of several runs. Status 1 only means that there are findings."""
        return min((self._run(command) for _ in range(repeats)), key=lambda run: run.seconds)

    def _run(self, command: tuple[object, ...]) -> Run:
        environment = os.environ | {"XDG_CACHE_HOME": str(self.scratch / "cache")}
        arguments, start = list(map(str, command)), time.perf_counter()
        with subprocess.Popen(
            arguments, stdout=subprocess.DEVNULL, cwd=self.scratch, env=environment
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise RuntimeError(f"{' '.join(arguments)} failed")
        return Run(time.perf_counter() - start, usage.ru_maxrss / 1024)
