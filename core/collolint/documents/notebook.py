"""The Markdown cells of a Jupyter notebook. Fixes go into the JSON as it is written."""

import json
import re
from collections.abc import Iterator, Sequence

from collolint.documents.document import Part, apply_edits, disjoint
from collolint.documents.encoding import Decoded
from collolint.errors import CollolintError
from collolint.findings import Edit
from collolint.formats.mask import match_end

_DECODER = json.JSONDecoder()
_SEPARATORS = re.compile(r"[\s,:]*")
_CHARACTER = re.compile(r"\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.", re.I | re.S)


class Notebook:
    is_writable = True

    def __init__(self, data: bytes, name: str) -> None:
        self._file = Decoded.of(data, name)
        try:
            self.parts = [
                Part("".join(cell["source"]), "markdown", number)
                for number, cell in enumerate(_cells(self._file.text), 1)
                if cell["cell_type"] == "markdown" and isinstance(cell["source"], str | list)
            ]
        except ValueError as error:
            raise CollolintError(f"{name}: the notebook is not valid JSON: {error}") from error
        except RecursionError as error:
            raise CollolintError(f"{name}: the notebook's JSON is nested too deeply") from error
        except (LookupError, TypeError) as error:
            raise CollolintError(f"{name}: not a Jupyter notebook of format 4") from error

    def edited(self, edits: Sequence[Sequence[Edit]]) -> bytes:
        text = self._file.text
        cells = list(_values(text, _member(text, text.index("{"), "cells")))
        in_json: list[Edit] = []
        for part, part_edits in zip(self.parts, edits, strict=True):
            if part_edits and part.cell:
                source = _member(text, cells[part.cell - 1][0], "source")
                in_json += _edits_in_json(list(_characters(text, source)), part_edits)
        return self._file.encode(apply_edits(text, in_json))


def _cells(text: str) -> list[dict[str, str]]:
    cells = json.loads(text)["cells"]
    if not isinstance(cells, list):
        raise TypeError("the cells are not a list")
    return cells


def _values(text: str, start: int) -> Iterator[tuple[int, int]]:
    """Yield the spans of an array's items, or of an object's keys and values in turn."""
    end = start + 1
    while text[start := match_end(_SEPARATORS, text, end)] not in "]}":
        end = _DECODER.raw_decode(text, start)[1]
        yield start, end


def _member(text: str, start: int, key: str) -> int:
    spans = list(_values(text, start))
    members = zip(spans[::2], spans[1::2], strict=True)
    return {json.loads(text[slice(*name)]): value[0] for name, value in members}[key]


def _characters(text: str, start: int) -> Iterator[tuple[int, int]]:
    """Yield the span of each character of a string, or of a list of strings."""
    whole = start, _DECODER.raw_decode(text, start)[1]
    for first, last in _values(text, start) if text[start] == "[" else [whole]:
        yield from (found.span() for found in _CHARACTER.finditer(text, first + 1, last - 1))


def _edits_in_json(characters: list[tuple[int, int]], edits: Sequence[Edit]) -> Iterator[Edit]:
    """Characters are removed singly, because an edit may run over two strings of the list."""
    places = [*(start for start, _ in characters), *(end for _, end in characters[-1:])]
    for edit in disjoint(edits):
        escaped = json.dumps(edit.text, ensure_ascii=False)[1:-1]
        yield Edit(places[edit.start], places[edit.start], escaped)
        yield from (Edit(*span, "") for span in characters[edit.start : edit.end])
