"""WordNet 3.0 through nltk, read from a folder of Princeton's database files."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from collolint.analysis.tags import WordClass

PARTS_OF_SPEECH = {
    WordClass.NOUN: "n",
    WordClass.VERB: "v",
    WordClass.ADJECTIVE: "a",
    WordClass.ADVERB: "r",
}
LEXICOGRAPHER_FILES = 45


class _EnglishReader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to other languages' wordnets, which needs a download."""


@contextmanager
def open_wordnet(folder: Path) -> Iterator[Any]:
    # nltk reads only private copies on its search path, and insists on a list of the
    # lexicographers' file names, which distributions leave out and we do not use.
    with tempfile.TemporaryDirectory() as copy, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        Path(copy).chmod(0o700)
        names = "".join(f"{number:02}\tfile{number}\t0\n" for number in range(LEXICOGRAPHER_FILES))
        Path(copy, "lexnames").write_text(names)
        nltk.data.path.append(copy)
        yield _EnglishReader(copy, None)
