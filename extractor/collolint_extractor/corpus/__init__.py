"""A corpus as it comes: files, folders, globs, standard input, texts or an NLTK corpus reader."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable

from collolint.errors import CollolintError
from collolint_extractor.corpus.discovery import Source, are_paths, find_sources
from collolint_extractor.corpus.reading import mask_lines, read_source


@runtime_checkable
class CorpusReader(Protocol):
    """What we use of NLTK's corpus readers."""

    def fileids(self) -> Any: ...


Inputs: TypeAlias = (
    "str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | CorpusReader | Corpus"
)


class Corpus:
    """Reads its inputs as masked text. In plain text, a line is a paragraph.

    A file that was named and cannot be read is an error. One that was found in a folder or by a
    glob is passed to `warn`, and the reading goes on.
    """

    def __init__(
        self, inputs: Inputs, *, field: str = "text", warn: Callable[[str], object] = warnings.warn
    ) -> None:
        self._field, self._warn = field, warn
        self._texts: Iterable[Any] = ()
        self._sources: list[Source] = []
        self.names: list[
            str
        ] = []  # Of the files read so far, with nothing of this machine's paths.
        self.share_read = 0.0  # Stays 0 where the size is unknown.
        if isinstance(inputs, str | os.PathLike):
            inputs = [Path(inputs)]
        if isinstance(inputs, Corpus):
            vars(self).update(vars(inputs))
        elif isinstance(inputs, CorpusReader):
            self._texts = _reader_texts(inputs)
        elif isinstance(inputs, list | tuple) and are_paths(inputs):
            self._sources = find_sources(map(Path, inputs), warn)
        else:
            self._texts = inputs

    def texts(self) -> Iterator[str]:
        """Yield masked text in parts of bounded size. Every paragraph ends in BREAK."""
        self.names = []
        for text in self._texts:
            if isinstance(text, os.PathLike):
                for source in find_sources([Path(text)], self._warn):
                    yield from (masked for masked, _ in self._read(source))
            elif isinstance(text, str):
                yield mask_lines(text)
            else:
                raise CollolintError(f"a corpus holds paths or texts, not {type(text).__name__}")
        total, done = sum(source.size for source in self._sources) or 1, 0
        for source in self._sources:
            for masked, position in self._read(source):
                self.share_read = (done + min(position, source.size)) / total
                yield masked
            done += source.size

    def _read(self, source: Source) -> Iterator[tuple[str, int]]:
        is_begun = False
        try:
            for part in read_source(source, self._field):
                if not is_begun:
                    self.names.append(source.name)
                    is_begun = True
                yield part
        except CollolintError as error:
            if source.was_named:
                raise
            self._warn(f"skipped {'the rest of ' * is_begun}{error}")


def _reader_texts(reader: Any) -> Iterator[str]:
    # The raw text of a tagged corpus holds its tags, so take sentences where the reader has them.
    if hasattr(reader, "tagged_sents") or not hasattr(reader, "raw"):
        yield from map(" ".join, reader.sents())
        return
    for name in reader.fileids():
        # NLTK's plain texts are wrapped, with a blank line between paragraphs.
        paragraphs = reader.raw(name).replace("\r\n", "\n").split("\n\n")
        yield from (paragraph.replace("\n", " ") for paragraph in paragraphs)
