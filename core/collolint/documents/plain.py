"""A file that is one text."""

from collections.abc import Sequence

from collolint.documents.document import Part, apply_edits
from collolint.documents.encoding import Decoded
from collolint.findings import Edit


class PlainDocument:
    is_writable = True

    def __init__(self, data: bytes, name: str, format_name: str) -> None:
        self._file = Decoded.of(data, name)
        self.parts = [Part(self._file.text, format_name)]

    def edited(self, edits: Sequence[Sequence[Edit]]) -> bytes:
        return self._file.encode(apply_edits(self._file.text, edits[0]))
