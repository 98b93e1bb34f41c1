"""The store of a document's findings. They are kept by block, so an edit leaves most standing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from collolint.findings import Finding
from collolint.formats.mask import BREAK
from collolint_server.difference import difference

BATCH_CHARACTERS = 12_000  # Stale work stops, and other documents get a turn, between batches.
_BLOCK = re.compile(f"[^{BREAK}]+")


@dataclass(slots=True)
class Block:
    masked: str
    findings: list[Finding] | None = None  # With offsets in the block; None until it is judged.


class Blocks:
    def __init__(self) -> None:
        self.masked = ""
        self._blocks: list[Block] = []
        self._starts = np.zeros(0, int)

    def update(self, masked: str) -> None:
        """Follow the document to a new mask."""
        edit, shift = difference(self.masked, masked), len(masked) - len(self.masked)
        start = masked.rfind(BREAK, 0, edit.start) + 1
        end = self.masked.find(BREAK, edit.end)
        end = len(self.masked) if end < 0 else end
        low, high = self._starts.searchsorted((start, end))
        known = {block.masked: block for block in self._blocks[low:high]}
        fresh = list(_BLOCK.finditer(masked, start, end + shift))
        self._blocks[low:high] = [known.setdefault(found[0], Block(found[0])) for found in fresh]
        starts = np.array([found.start() for found in fresh], int)
        self._starts = np.concatenate((self._starts[:low], starts, self._starts[high:] + shift))
        self.masked = masked

    def at(self, offset: int) -> Block | None:
        """Return the last block that starts at or before an offset."""
        index = self._starts.searchsorted(offset, "right")
        return self._blocks[index - 1] if index else None

    def unjudged(self) -> Iterator[list[Block]]:
        """Yield the blocks that await a check, in batches."""
        batch, size = [], 0
        for block in [block for block in self._blocks if block.findings is None]:
            batch.append(block)
            size += len(block.masked)
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def placed(self) -> list[tuple[int, Finding]]:
        """Return each finding with the start of its block, which is cheaper than moving it."""
        return [
            (int(self._starts[index]), finding)
            for index, block in enumerate(self._blocks)
            if block.findings
            for finding in block.findings
        ]

    def touching(self, start: int, end: int) -> list[Finding]:
        """Return the findings that meet a span, with offsets in the document."""
        return [
            finding.moved(offset)
            for offset, finding in self.placed()
            if finding.start + offset <= end and start <= finding.end + offset
        ]
