"""The reference corpus, as the training steps read it."""

import lzma
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from collolint.formats.mask import BREAK

# The ranker must learn on text that is new to the counts, as users' text is. It gets these
# sources whole, and a slice of every other.
UNSEEN_SOURCES = {"18f-blog", "gum", "oanc-travel-nonfiction", "onestop", "reactions", "rust-book"}
UNSEEN_SLICE = 25
# Nothing is trained on these, so that they can measure false alarms.
TEST_SOURCES = {"django-docs", "elife"}


@dataclass(frozen=True)
class Source:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name.partition(".")[0]

    def passages(self, characters: int = 200_000) -> Iterator[str]:
        """Yield masked text, in runs of whole paragraphs."""
        opener = lzma.open if self.path.suffix == ".xz" else open
        with opener(self.path, "rt", encoding="utf-8") as file:
            while lines := file.readlines(characters):
                yield "".join(lines).replace("\n", BREAK)

    def sample(self, share: float) -> str:
        """Return the same share of the paragraphs on every call."""
        paragraphs = (text for passage in self.passages() for text in passage.split(BREAK))
        return BREAK.join(p for p in paragraphs if zlib.crc32(p.encode()) < share * 2**32)


def sources_in(folder: Path) -> list[Source]:
    """Return the sources, largest first, so that parallel work ends evenly."""
    paths = sorted(folder.glob("*.txt*"), key=lambda path: -path.stat().st_size)
    return [Source(path) for path in paths]


def split_source(source: Source, seen: Path, unseen: Path) -> None:
    """Deal a source's passages out to a file of its name in each of two folders."""
    parts: dict[Path, list[str]] = {seen: [], unseen: []}
    if source.name not in TEST_SOURCES:
        for number, passage in enumerate(source.passages(50_000), 1):
            is_unseen = source.name in UNSEEN_SOURCES or number % UNSEEN_SLICE == 0
            parts[unseen if is_unseen else seen].append(passage.replace(BREAK, "\n"))
    for folder, passages in parts.items():
        if passages:
            (folder / f"{source.name}.txt").write_text("".join(passages), encoding="utf-8")
