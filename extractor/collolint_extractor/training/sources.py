"""The reference corpus, as the training steps read it."""

import lzma
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from collolint.formats.mask import BREAK


@dataclass(frozen=True)
class Source:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name.partition(".")[0]

    def passages(self, characters: int = 200_000) -> Iterator[str]:
        """Yield masked text, in runs of whole paragraphs."""
        with lzma.open(self.path, "rt", encoding="utf-8") as file:
            while lines := file.readlines(characters):
                yield "".join(lines).replace("\n", BREAK)

    def sample(self, share: float) -> str:
        """Return the same share of the paragraphs on every call."""
        paragraphs = (text for passage in self.passages() for text in passage.split(BREAK))
        return BREAK.join(p for p in paragraphs if zlib.crc32(p.encode()) < share * 2**32)


def english_sources(corpus: Path) -> list[Source]:
    """Return the sources, largest first, so that parallel work ends evenly."""
    paths = sorted((corpus / "english").glob("*.txt.xz"), key=lambda path: -path.stat().st_size)
    return [Source(path) for path in paths]
