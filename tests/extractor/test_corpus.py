import bz2
import gzip
import json
import lzma

import nltk
import polars as pl
import pytest
from nltk.corpus.reader import PlaintextCorpusReader, TaggedCorpusReader

from collolint.errors import CollolintError
from collolint.formats.mask import BREAK
from collolint_extractor.corpus import Corpus, reading

TEXT = "Heavy rain fell on the café.\nWe made a decision.\n"
WORDS = [line.split() for line in TEXT.splitlines()]


def paragraphs(inputs, **options):
    masked = "".join(Corpus(inputs, **options).texts()).replace("\0", "")
    return [words for block in masked.split(BREAK) if (words := block.split())]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TEXT.encode()),
        ("a.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.txt", TEXT.replace("\n", "\r").strip().encode()),
        ("a.txt", TEXT.encode("utf-16")),
        ("a.txt", TEXT.encode("cp1252")),
        ("a.unusual", TEXT.encode()),
        ("a.txt.gz", gzip.compress(TEXT.encode(), mtime=0)),
        ("a.bz2", bz2.compress(TEXT.encode())),
        ("a.txt.xz", lzma.compress(TEXT.encode("utf-16"))),
        ("a.zst", reading.zstd.compress(TEXT.encode())),
        ("unmarked.txt", lzma.compress(TEXT.encode())),
        (
            "a.md.xz",
            lzma.compress("Heavy *rain* fell on\nthe café.\n\nWe made a decision.".encode()),
        ),
        ("a.html", "<p>Heavy rain fell on the café.</p><p>We made a decision.</p>".encode()),
        ("records", json.dumps({"text": TEXT}).encode()),
        ("a.json.gz", gzip.compress(json.dumps({"text": TEXT}).encode(), mtime=0)),
        ("a.jsonl", f'{json.dumps({"text": TEXT})}\r\n\r\n{{"text": null}}'.encode("utf-8-sig")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_kind_of_file_gives_the_same_text(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert paragraphs(tmp_path / name) == WORDS


def test_named_field_of_parquet_and_json_lines(tmp_path):
    table = pl.DataFrame({"id": [1, 2, 3], "body": [*TEXT.splitlines(), None]})
    table.write_parquet(tmp_path / "a[1].parquet")
    table.write_ndjson(tmp_path / "a.jsonl")
    for path in tmp_path.iterdir():
        assert paragraphs(path, field="body") == WORDS
        with pytest.raises(CollolintError, match=r"no field 'text' \(it has: id, body\)"):
            paragraphs(path)
        with pytest.raises(CollolintError, match="'id' does not hold text"):
            paragraphs(path, field="id")


def test_texts_and_paths_are_told_apart(tmp_path):
    (tmp_path / "my essay.txt").write_text(TEXT, "utf-8")
    assert paragraphs(TEXT.splitlines()) == paragraphs(iter([TEXT])) == WORDS
    assert paragraphs([str(tmp_path / "my essay.txt")]) == paragraphs(tmp_path.iterdir()) == WORDS
    assert paragraphs(str(tmp_path / "**/*.txt")) == paragraphs([tmp_path, tmp_path]) == WORDS
    with pytest.raises(CollolintError, match=r"absent\.txt: no such file"):
        paragraphs(["absent.txt"])
    with pytest.raises(CollolintError, match=r"absent\.txt: no such file"):
        paragraphs([str(tmp_path / "my essay.txt"), "an absent.txt"])


def test_nltk_readers(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    (tmp_path / "plain").write_text("Heavy rain fell\non the café.\n\nWe made a decision.", "utf-8")
    (tmp_path / "tagged").write_text("Heavy/JJ rain/NN\nWe/PRP agree/VB\n")
    assert paragraphs(PlaintextCorpusReader(str(tmp_path), ["plain"])) == WORDS
    tagged = TaggedCorpusReader(str(tmp_path), ["tagged"])
    assert paragraphs(tagged) == [["Heavy", "rain"], ["We", "agree"]]


BROKEN = {
    "binary.txt": bytes(range(256)) * 4,
    "cut.txt.gz": gzip.compress(TEXT.encode())[:-12],
    "cut.zst": reading.zstd.compress(TEXT.encode())[:-5],
    "cut.bz2": bz2.compress(TEXT.encode())[:-12],
    "cut.xz": lzma.compress(TEXT.encode())[:-20],
    "bad.jsonl": b"{oops\n",
    "bad.parquet": b"no table",
    "bad.ipynb": b"[",
}


def test_unreadable_files_are_named(tmp_path):
    for name, data in (BROKEN | {"good.txt": TEXT.encode(), "photo.png": b"\x89PNG"}).items():
        (tmp_path / name).write_bytes(data)
    warnings = []
    assert paragraphs(tmp_path, warn=warnings.append) == WORDS
    for name in [*BROKEN, "photo.png"]:
        assert sum(str(tmp_path / name) in warning for warning in warnings) == 1
    for name in BROKEN:
        with pytest.raises(CollolintError, match=name):
            paragraphs(tmp_path / name)


@pytest.mark.parametrize("unit", ["heavy rain\n", "heavy rain ", "大雨", "é"])
def test_a_long_file_comes_in_bounded_parts(tmp_path, monkeypatch, unit):
    monkeypatch.setattr(reading, "PART_BYTES", 101)
    (tmp_path / "long.txt").write_text(unit * 500, "utf-8")
    parts = list(Corpus(tmp_path / "long.txt").texts())
    assert max(map(len, parts)) <= 202
    assert "".join(parts).replace(BREAK, "") == (unit * 500).replace("\n", "")
