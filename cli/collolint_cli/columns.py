"""Align rows of text for the terminal."""

from collections.abc import Collection, Iterator, Sequence

from rich.cells import cell_len


def aligned(rows: Sequence[Sequence[str]], to_right: Collection[int] = ()) -> Iterator[str]:
    """Yield the rows as lines. Rich's tables would take minutes over a large result."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(text))
            cells.append(padding + text if column in to_right else text + padding)
        yield "  ".join(cells).rstrip()
