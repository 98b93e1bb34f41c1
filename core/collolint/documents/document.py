"""What every kind of file offers to the checker."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from collolint.findings import Edit


class Part(NamedTuple):
    """A text that is checked by itself: a whole file, or one cell of a notebook."""

    text: str
    format_name: str
    cell: int | None = None  # Counts all cells, from 1.


class Document(Protocol):
    parts: list[Part]
    is_writable: bool

    def edited(self, edits: Sequence[Sequence[Edit]]) -> bytes:
        """Return the file with each part's edits made, and every other byte as it was."""


def disjoint(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Yield edits from left to right. Of two that overlap, the later one is dropped."""
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start >= position:
            yield edit
            position = edit.end


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces, position = [], 0
    for edit in disjoint(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])
