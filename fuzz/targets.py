"""What the fuzzer runs, and the inputs that it starts from."""

import io
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import xxhash

from collolint.documents import read_document
from collolint.findings import Edit
from collolint.formats import format_for_path, ignore_edit, mask_source
from collolint.formats.incremental import MaskedText
from collolint.model.arrayfile import FORMAT_VERSION, MAGIC, PREAMBLE
from collolint.model.collocations import word_sketch
from collolint.model.pairs import PairModel
from collolint.settings import Settings

CASES = Path(__file__).parents[1] / "tests" / "cases" / "files"
SCRATCH = tempfile.TemporaryDirectory()
MODEL = Path(SCRATCH.name, "fuzzed.model")
WORD_SEED = b"""<w:document xmlns:w="w"><w:p><w:pPr><w:pStyle w:val="Code"/></w:pPr>
<w:r><w:t>a</w:t><w:br/><w:p/></w:r><w:del/><w:oMath/></w:p></w:document>"""


def target(name: str) -> tuple[Callable[[bytes], None], list[bytes]]:
    match name:
        case "incremental":
            return incremental, _cases("markdown")
        case "decode":
            return decode, _cases("text")
        case "notebook":
            return notebook, [(CASES / "notebook.ipynb").read_bytes()]
        case "word":
            return word, [WORD_SEED, _zipped(WORD_SEED)]
        case "model":
            return model, [_small_model()]
    return partial(mask, name), _cases(name) or _cases("javascript")


def mask(format_name: str, data: bytes) -> None:
    source = data.decode(errors="replace")
    masked = mask_source(source, format_name, Settings())
    assert len(masked) == len(source)
    words = list(re.finditer(r"[^\W_]+", masked))
    assert all(source[word.start() : word.end()] == word[0] for word in words)
    if words:
        ignore_edit(source, format_name, words[-1].start())


def incremental(data: bytes) -> None:
    """Cut a stretch out of the text and type it back."""
    source = data[3:].decode(errors="replace")
    start = int.from_bytes(data[:2]) % (len(source) + 1)
    cut = source[start : start + int.from_bytes(data[2:3]) % 16]
    for format_name in ("markdown", "text"):
        text = MaskedText(source, format_name, Settings())
        for end, typed in [(start + len(cut), ""), (start, cut)]:
            text.edit(start, end, typed)
            assert text.masked == mask_source(text.source, format_name, Settings())


def decode(data: bytes) -> None:
    assert read_document(data, Path("a.txt")).edited([[]]) == data


def notebook(data: bytes) -> None:
    before = read_document(data, Path("a.ipynb"))
    edits = [[Edit(len(p.text) - 1, len(p.text), '"')] if p.text else [] for p in before.parts]
    after = read_document(before.edited(edits), Path("a.ipynb"))
    assert [p.text for p in after.parts] == [p.text and p.text[:-1] + '"' for p in before.parts]


def word(data: bytes) -> None:
    read_document(data if data.startswith(b"PK") else _zipped(data), Path("a.docx"))


def model(data: bytes) -> None:
    """The input is the index, a zero and the arrays. It is sealed, to get past the checksum."""
    index, _, arrays = data.partition(b"\0")
    body = index + arrays
    sizes = len(index), PREAMBLE.size + len(body)
    MODEL.write_bytes(
        PREAMBLE.pack(MAGIC, FORMAT_VERSION, *sizes, xxhash.xxh3_64_intdigest(body)) + body
    )
    loaded = PairModel.load(MODEL)
    for lemma in ("mistake", "heavy"):
        word_sketch([loaded], lemma)


def _cases(format_name: str) -> list[bytes]:
    files = sorted(CASES.iterdir())
    return [file.read_bytes() for file in files if format_for_path(file) == format_name]


def _zipped(xml: bytes) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
    return file.getvalue()


def _small_model() -> bytes:
    corpus = MODEL.with_name("corpus.txt")
    corpus.write_text("We made a big mistake. It depends on the heavy rain.\n" * 30)
    build = [sys.executable, "-m", "collolint_cli", "build", corpus, "-o", MODEL]
    subprocess.run(build, check=True, capture_output=True)
    data = MODEL.read_bytes()
    index_end = PREAMBLE.size + PREAMBLE.unpack_from(data)[2]
    return data[PREAMBLE.size : index_end] + b"\0" + data[index_end:]
