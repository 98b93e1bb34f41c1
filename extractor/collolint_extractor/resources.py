"""What a run may use, and where it reports. None of it changes the result."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from collolint.cores import usable_cores
from collolint.errors import CollolintError

PROCESS_BYTES = 200 << 20  # A process with its libraries, the analyser and one shard.
SMALLEST_MEMORY = 1 << 20
_SIZE = re.compile(r"(\d+(?:\.\d+)?) ?(?:([kmgt])i?)?b?", re.IGNORECASE)

Progress = Callable[[str, float | None], None]
"""Told what is under way and, where it is known, the share of it that is done."""


def parse_size(size: str) -> int:
    """Return the bytes in a size such as "2GB" or "500M"."""
    if not (match := _SIZE.fullmatch(size.strip())):
        raise CollolintError(f"{size!r} is not a size; write it as 500MB or 2GB")
    return int(float(match[1]) * 1000 ** " kmgt".index((match[2] or " ").lower()))


@dataclass(frozen=True)
class Resources:
    memory: int | str = "2GB"  # For all of this machine's processes together.
    jobs: int | None = None  # By default, as many as there are cores and memory for.
    scheduler: str | None = None  # The address of a Dask scheduler.
    work_folder: Path | None = None
    progress: Progress = lambda stage, share: None
    warn: Callable[[str], object] = warnings.warn

    def __post_init__(self) -> None:
        if self.memory_bytes < SMALLEST_MEMORY:
            raise CollolintError(f"a memory limit of {self.memory} is too small; try 500MB or 2GB")

    @property
    def memory_bytes(self) -> int:
        return parse_size(self.memory) if isinstance(self.memory, str) else self.memory

    @property
    def working_bytes(self) -> int:
        """What one step of the merge may hold. The rest is for the results that pile up."""
        return max(self.memory_bytes - PROCESS_BYTES, self.memory_bytes // 4) // 3

    @property
    def workers(self) -> int:
        return self.jobs or max(1, min(usable_cores(), self.memory_bytes // PROCESS_BYTES - 1))
