import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint.documents import decode, is_checkable, read_bytes, read_document
from collolint.errors import CollolintError
from collolint.findings import Edit

ESSAY = (
    "My trip\r\n\r\n“I’m sorry – I did a mistake,” I said at the café…\r\n"
    "The price (£5, or €6) depends of the season.\r\n"
)
SAVED = [
    ("\ufeff", "utf-8"),
    ("\ufeff", "utf-16-le"),
    ("\ufeff", "utf-16-be"),
    ("", "utf-16-le"),
    ("", "cp1252"),
]


@pytest.mark.parametrize(("bom", "encoding"), SAVED)
def test_essays_from_windows_give_the_clean_findings_and_keep_their_encoding(
    cli, tmp_path, bom, encoding
):
    clean = ESSAY.translate(str.maketrans("“”’", '""\'', "\r"))
    (tmp_path / "clean.txt").write_bytes(clean.encode())
    (tmp_path / "saved.txt").write_bytes((bom + ESSAY).encode(encoding))
    findings = json.loads(cli("check", "--format", "json").stdout)
    assert [(f["path"], f["line"], f["column"], f["text"]) for f in findings] == [
        (path, *place)
        for path in ("clean.txt", "saved.txt")
        for place in [(3, 16, "did"), (4, 31, "of")]
    ]
    cli("check", "--fix", "--unsafe-fixes", "saved.txt")
    fixed = ESSAY.replace("did", "made").replace(" of ", " on ")
    assert (tmp_path / "saved.txt").read_bytes() == (bom + fixed).encode(encoding)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_unicode_is_never_misread(text):
    for bom, encoding in [("", "utf-8"), *SAVED[:3]]:
        data = (bom + text).encode(encoding)
        document = read_document(data, Path("a.txt"))
        assert document.parts[0].text == text
        assert document.edited([[]]) == data


@pytest.mark.parametrize("text", ["café’s", "“Hi” – £5 ±½°", "é", "• one\r\n• two…"])
def test_short_windows_1252_is_read(text):
    assert decode(text.encode("cp1252"), "a.txt") == text


def test_a_fix_that_the_encoding_cannot_hold_is_refused():
    document = read_document("a café".encode("cp1252"), Path("a.txt"))
    with pytest.raises(CollolintError, match="cp1252 has no 'ł'"):
        document.edited([[Edit(0, 1, "ł")]])


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "binary"),
        ("a.txt", b"I did a mistake.\0\n", "NUL"),
        ("a.txt", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj", "PDF"),
        ("a.txt", b"{\\rtf1\\ansi I did a mistake}", "RTF"),
        ("a.md", b"a" * 20_000_001, "limit of 20 MB"),
        ("a.ipynb", b'{"cells": [', "not valid JSON"),
        ("a.ipynb", b"[" * 100_000, "nested too deeply"),
        ("a.ipynb", b'{"worksheets": []}', "format 4"),
        ("a.ipynb", b'{"cells": [{"cell_type": "markdown", "source": [1]}]}', "format 4"),
        ("a.docx", b"plain text", "not a readable Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named_with_their_cause(name, data, cause):
    with pytest.raises(CollolintError, match=f"^{name}: .*{cause}"):
        read_document(data, Path(name))


def test_reading_names_a_missing_or_oversize_file(tmp_path):
    with pytest.raises(CollolintError, match="cannot read"):
        read_bytes(tmp_path / "a.md")
    with (tmp_path / "a.md").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(CollolintError, match="limit"):
        read_bytes(tmp_path / "a.md")


def test_which_files_a_walk_takes():
    assert all(is_checkable(Path(n)) for n in ["A.MD", "a.ipynb", "a.docx", "COMMIT_EDITMSG"])
    assert not any(is_checkable(Path(n)) for n in ["a.png", "~$a.docx", "Makefile", "a.min.js"])


def test_a_notebook_fix_keeps_escapes_and_layout():
    data = rb"""{"cells" :[{"source":"x","cell_type":"code"}, {"metadata":{"source":"did"},
      "source": ["\ud83c\udf27 \"\u00e9\/\n", "I d","id a"], "cell_type":"markdown"}]}"""
    notebook = read_document(data, Path("a.ipynb"))
    [part] = notebook.parts
    assert (part.cell, part.text) == (2, '🌧 "é/\nI did a')
    fixed = notebook.edited([[Edit(8, 11, 'm"ade')]])
    assert fixed == data.replace(b'"I d","id a"', rb'"I m\"ade"," a"')


def paragraph(*runs):
    return f"<w:p>{''.join(run if '<' in run else text(run) for run in runs)}</w:p>"


def text(words, properties=""):
    return f'<w:r>{properties}<w:t xml:space="preserve">{words}</w:t></w:r>'


def test_word_paragraphs_are_lines(docx, prose):
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    body = [
        paragraph(
            "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>", "I d", f"<w:ins>{text('id')}</w:ins>"
        ),
        "<w:p/>",
        paragraph("a ", f"<w:del>{text('old')}</w:del>", "<m:oMath><m:t>x y</m:t></m:oMath>"),
        f"<w:tbl><w:tr><w:tc>{paragraph('strong')}</w:tc><w:tc>{paragraph('rain')}</w:tc></w:tr>",
        "</w:tbl>",
        paragraph("b", f"<w:r>{box}<mc:Fallback>{box}</mc:Fallback><w:br/></w:r>", "c"),
        paragraph('<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>', "make it"),
        paragraph(text("d e", '<w:rPr><w:rStyle w:val="VerbatimChar"/></w:rPr>'), " f"),
    ]
    document = read_document(docx("".join(body), notes=paragraph("Note")), Path("a.docx"))
    [part] = document.parts
    assert part.text.split("\n")[3] == "strong"
    assert prose(part.text, part.format_name) == (
        "I did ¶ a § ¶ strong ¶ rain ¶ b ¶ c ¶ § ¶ § f ¶ Boxed ¶ Note"
    )


def test_word_documents_are_checked_and_never_written(cli, docx, tmp_path):
    data = docx(paragraph("My day") + "<w:p/>" + paragraph("I d", "id a mistake in the test."))
    (tmp_path / "a.docx").write_bytes(data)
    [finding] = json.loads(cli("check", "--format", "json").stdout)
    assert (finding["line"], finding["column"], finding["text"]) == (3, 3, "did")
    cli("check", "--fix", "--unsafe-fixes")
    assert (tmp_path / "a.docx").read_bytes() == data


def test_word_limits(docx):
    for data, cause in [
        (docx("<w:p>" * 300), "nested more than 200"),
        (docx("&a;", prolog='<!DOCTYPE d [<!ENTITY a "b">]>'), "document type"),
        (docx(" " * 100_000_000), "limit of 100 MB"),
    ]:
        with pytest.raises(CollolintError, match=cause):
            read_document(data, Path("a.docx"))
