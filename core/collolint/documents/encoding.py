"""Bytes to text, and back to the same bytes."""

from dataclasses import dataclass
from typing import Self

from collolint.errors import CollolintError

_BOM = "\ufeff"


@dataclass(frozen=True)
class Decoded:
    text: str  # Without its BOM.
    encoding: str
    bom: str
    name: str

    @classmethod
    def of(cls, data: bytes, name: str) -> Self:
        encoding = "utf_8" if _is_utf8(data) else _detect(data)
        text = data.decode(encoding) if encoding else ""
        if "\0" in text:
            raise CollolintError(f"{name}: binary data, not text: it holds a NUL character")
        if not encoding:
            raise CollolintError(f"{name}: binary data, not text in UTF-8, UTF-16 or Windows-1252")
        return cls(text.removeprefix(_BOM), encoding, _BOM * text.startswith(_BOM), name)

    def encode(self, text: str) -> bytes:
        try:
            return (self.bom + text).encode(self.encoding)
        except UnicodeEncodeError as error:
            missing = error.object[error.start]
            raise CollolintError(f"{self.name}: {self.encoding} has no {missing!r}") from error


def decode(data: bytes, name: str) -> str:
    return Decoded.of(data, name).text


def _is_utf8(data: bytes) -> bool:
    """Valid UTF-8 needs no guess, and the detector takes some of it for Windows-1252."""
    return b"\0" not in data and data.decode(errors="replace").encode() == data


def _detect(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Nearly any bytes pass for UTF-16 without a BOM, but English in it is half zeros.
    others = ["utf_16_le", "utf_16_be"] if data.count(0) > len(data) / 3 else ["cp1252"]
    # By default it refuses short texts that are rich in signs.
    best = from_bytes(data, cp_isolation=["utf_16", *others], threshold=100).best()
    if best and best.encoding == "utf_16":
        return "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
    return best.encoding if best else None
