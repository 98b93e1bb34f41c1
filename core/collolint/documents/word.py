"""The text of a Word document, with a line for each paragraph."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from xml.parsers import expat

from collolint.documents.document import Part
from collolint.errors import CollolintError
from collolint.findings import Edit
from collolint.formats.paragraphs import LINE_BREAK, OBJECT

MAX_XML_BYTES = 100_000_000
MAX_DEPTH = 200

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BODIES = ("word/document.xml", "word/document2.xml")  # Word for the web writes the second.
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_CHARACTERS = {"tab": "\t", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-"}
_OBJECTS = ("oMath", "object", "sym")
_UNSEEN = ("del", "moveFrom", "Fallback", "tabs", "pPrChange", "rPrChange", "rt", *_OBJECTS)
_CODE_STYLES = ("code", "verbatim", "preformatted", "macrotext")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError),
    *(EOFError, OSError, LookupError, OverflowError, RuntimeError, ValueError),
)


class WordDocument:
    """Text boxes and notes follow the body, so that they shift no paragraph's number."""

    is_writable = False

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        if data.startswith(_COMPOUND_FILE):
            raise CollolintError(f"{name}: the document has a password, or is an old .doc file")
        try:
            paragraphs = _read_archive(data)
        except _DAMAGE as error:
            raise CollolintError(f"{name}: not a readable Word document: {error}") from error
        self.parts = [Part("\n".join(paragraphs), "paragraphs")]

    def edited(self, edits: Sequence[Sequence[Edit]]) -> bytes:
        raise CollolintError(f"{self._name}: Word documents are read-only")


def _read_archive(data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if not any(body in names for body in _BODIES):
            raise ValueError(f"it has no {_BODIES[0]}")
        members = [archive.getinfo(name) for name in (*_BODIES, *_NOTES) if name in names]
        # The zip module stops at the declared size, provided that it inflates in small steps.
        if any(member.compress_type > zipfile.ZIP_DEFLATED for member in members):
            raise ValueError("its compression is not Word's")
        if sum(member.file_size for member in members) > MAX_XML_BYTES:
            raise ValueError(f"its XML is over the limit of {MAX_XML_BYTES // 1_000_000} MB")
        paragraphs = []
        for member in members:
            reader = _ParagraphReader()
            with archive.open(member) as xml:
                while chunk := xml.read(1 << 22):
                    reader.parser.Parse(chunk)
            reader.parser.Parse(b"", True)
            paragraphs += reader.paragraphs + reader.boxed
        return paragraphs


class _ParagraphReader:
    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.boxed: list[str] = []
        self._open_paragraphs: list[list[str]] = []
        self._path: list[str] = []
        self._unseen = 0
        self._code: set[str] = set()  # Holds "p" or "r" while a paragraph or a run is code.
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.StartDoctypeDeclHandler = self._refuse_doctype

    def _start(self, qualified: str, attributes: dict[str, str]) -> None:
        name = qualified.rpartition(" ")[2]
        self._path.append(name)
        if len(self._path) > MAX_DEPTH:
            raise ValueError(f"its XML is nested more than {MAX_DEPTH} deep")
        if name in _OBJECTS:
            self._add(OBJECT)
        if self._unseen or name in _UNSEEN:
            self._unseen += 1
        elif name == "p":
            self._open_paragraphs.append([])
        elif name in _CHARACTERS:
            self._add(_CHARACTERS[name])
        elif name in ("pStyle", "rStyle") and "pPr" not in self._path[-3:-2]:
            style = "".join(attributes.values()).lower()
            if any(word in style for word in _CODE_STYLES):
                self._code.add(name[0])

    def _end(self, qualified: str) -> None:
        name = self._path.pop()
        if self._unseen:
            self._unseen -= 1
            return
        self._code.discard(name)
        if name == "p":
            text = "".join(self._open_paragraphs.pop())
            (self.boxed if self._open_paragraphs else self.paragraphs).append(text)

    def _text(self, text: str) -> None:
        if self._path[-1] == "t":
            self._add(OBJECT * len(text) if self._code else text)

    def _add(self, text: str) -> None:
        if self._open_paragraphs and not self._unseen:
            self._open_paragraphs[-1].append(text.replace("\n", " ").replace("\r", " "))

    def _refuse_doctype(self, *_: object) -> None:
        raise ValueError("its XML declares a document type")
