from functools import cache
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsp_client import PUBLISH, PULLS, framed, span

from collolint.checker import Checker
from collolint.formats import mask_source
from collolint.formats.reading import MAX_CHARACTERS
from collolint.settings import Settings
from collolint_server.blocks import Blocks

WRONG = "I did a mistake.\n"
PIECES = st.sampled_from(
    [
        *(
            "I did a mistake. ",
            "It depends of the weather. ",
            "We had strong rain. ",
            "did",
            " ",
            ".",
        ),
        *("😀", "é", "\n", "\n\n", "\r\n", "\r\n\r\n", "\r", "\f", "\u2028"),
        *("`", "*", "\n```\n", "# ", "% ", "$", "\n<!-- collolint: off -->\n"),
    ]
)
TEXTS = st.lists(PIECES, max_size=8).map("".join)
NAMES = count()
checker = cache(Checker)


def long_text(paragraphs):
    return "".join(f"Paragraph {number} is fine.\n\n" for number in range(paragraphs))


@pytest.mark.parametrize("format_name", ["markdown", "text", "latex", "python"])
@settings(max_examples=30)
@given(
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), TEXTS, st.booleans()), max_size=8)
)
def test_after_any_edits_the_diagnostics_are_those_of_a_fresh_check(
    shared_client, format_name, edits
):
    client, margin = shared_client, "# " if format_name == "python" else ""
    first = f"{margin}😀 I did a mistake.\r\n\r\n{margin}Fine.\f\n\n{margin}We had strong rain.\n"
    buffer = client.open(f"untitled:{next(NAMES)}", first, format_name)
    shown = buffer.diagnostics()

    def outside_crlf(offset):
        return offset + (offset > 0 and buffer.text[offset - 1 : offset + 1] == "\r\n")

    for number, (share, length, text, waits) in enumerate(edits, 1):
        start = outside_crlf(int(share * len(buffer.text)))
        buffer.edit(start, outside_crlf(min(start + length, len(buffer.text))), text)
        if waits or number == len(edits):
            shown = buffer.diagnostics()
    client.close_all()
    fresh = checker().check(buffer.text, format_name)
    assert [(each["range"], each["message"]) for each in shown] == [
        (span(buffer.text, finding.start, finding.end), finding.message) for finding in fresh
    ]


def test_only_changed_paragraphs_await_a_check():
    blocks, text = Blocks(), long_text(5000)

    def judge(source):
        blocks.update(mask_source(source, "markdown", Settings()))
        waiting = [block for batch in blocks.unjudged() for block in batch]
        for block in waiting:
            block.findings = []
        return [block.masked.strip() for block in waiting]

    assert len(judge(text)) == 5000
    edited = text.replace("h 7 is", "h 7 was").replace("h 4000 is", "h 4000 was")
    assert judge(edited) == ["Paragraph 7 was fine.", "Paragraph 4000 was fine."]
    assert judge(edited) == []


def test_typing_in_ten_thousand_lines(client):
    buffer = client.open("untitled:a", long_text(5000) + WRONG)
    assert buffer.flagged() == ["did"]
    start = buffer.text.index("Paragraph 2500")
    for offset, letter in enumerate("It depends of the weather. ", start):
        buffer.edit(offset, offset, letter)
        shown = buffer.diagnostics()
    assert [each["range"]["start"]["line"] for each in shown] == [5000, 10000]


def test_a_burst_gives_one_check_and_hover_answers_meanwhile(client):
    buffer = client.open("untitled:a", "The decision.\n\n" + long_text(20_000))
    client.write(b"".join(buffer.change(15, 15, letter) for letter in reversed(WRONG)))
    assert "make" in buffer.hover("decision")
    assert client.unread == []  # The check is still running.
    assert buffer.flagged() == ["did"]
    client.settle()
    assert client.unread == []


def test_a_cancelled_request_gets_one_reply_and_harms_nothing(start):
    client = start(capabilities=PULLS)
    buffer = client.open("untitled:a", WRONG + "\n" + long_text(3000))
    requests = {
        "textDocument/diagnostic": {"textDocument": {"uri": buffer.uri}},
        "textDocument/hover": buffer.cursor(3),
        "textDocument/codeAction": buffer.selection(2, 2),
    }
    for method, params in requests.items():
        cancel = framed({"method": "$/cancelRequest", "params": {"id": method}})
        client.write(framed({"id": method, "method": method, "params": params}) + cancel * 2)
        reply = client.reply(method)
        assert "result" in reply or reply["error"]["code"] == -32800
    report = buffer.pull()
    assert buffer.flagged(report["items"]) == ["did"]
    assert client.unread == []


def test_a_code_action_does_not_recheck(start):
    buffer = start(capabilities=PULLS).open("untitled:a", WRONG)
    result_id = buffer.pull()["resultId"]
    assert buffer.actions(2)
    assert buffer.pull(previousResultId=result_id)["kind"] == "unchanged"


@pytest.mark.parametrize(
    ("language", "broken"),
    [
        ("latex", "\\begin{a}" + "{" * 5000),
        ("markdown", "[" * 5000 + "`"),
        ("python", "'''((("),
        ("html", "<a <!--"),
    ],
    ids=lambda value: value[:8],
)
def test_broken_markup_does_not_stop_later_checks(client, language, broken):
    buffer = client.open("untitled:a", broken, language)
    assert buffer.flagged() == []
    buffer.replace(broken, f"# {WRONG}")
    assert buffer.flagged() == ["did"]


def test_an_oversize_document_is_named_and_harms_no_other(start):
    client = start()
    client.open("untitled:big", "a" * (MAX_CHARACTERS + 1))
    assert "big is not checked: the text is over" in client.notice("window/showMessage")["message"]
    assert client.notice(PUBLISH)["diagnostics"] == []
    assert client.open("untitled:a", WRONG).flagged() == ["did"]
