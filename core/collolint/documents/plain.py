"""A file that is one text."""

from collections.abc import Sequence

from collolint.documents.document import Part, apply_edits
from collolint.documents.encoding import Decoded
from collolint.errors import CollolintError
from collolint.findings import Edit

# These would pass for text.
_NOT_TEXT = {b"%PDF-": "PDF", b"{\\rtf": "RTF"}


class PlainDocument:
    is_writable = True

    def __init__(self, data: bytes, name: str, format_name: str) -> None:
        for signature, kind in _NOT_TEXT.items():
            if data.startswith(signature):
                raise CollolintError(f"{name}: {kind} cannot be checked: save it as .docx or text")
        self._file = Decoded.of(data, name)
        self.parts = [Part(self._file.text, format_name)]

    def edited(self, edits: Sequence[Sequence[Edit]]) -> bytes:
        return self._file.encode(apply_edits(self._file.text, edits[0]))
