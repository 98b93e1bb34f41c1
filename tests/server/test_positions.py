import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsp_client import CODECS, position, span
from lsprotocol import types

from collolint_server.difference import difference
from collolint_server.text import Text

AWKWARD = st.text("a é漢😀\r\n\f\u2028", max_size=12)


def test_columns_count_utf16_unless_agreed(client):
    [found] = client.open("untitled:a", "😀é I did a mistake.").diagnostics()
    assert found["range"]["start"] == {"line": 0, "character": 6}


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 9), ("utf-32", 5)])
def test_columns_count_the_agreed_units(start, encoding, column):
    client = start(capabilities={"general": {"positionEncodings": ["other", encoding, "utf-16"]}})
    assert client.encoding == encoding
    buffer = client.open("untitled:a", "😀é I did a mistake.")
    assert buffer.diagnostics()[0]["range"]["start"]["character"] == column
    buffer.apply(buffer.actions(5)['Change "did" to "made"'])
    assert (buffer.text, buffer.flagged()) == ("😀é I made a mistake.", [])


def test_incoming_positions_after_several_emoji(client):
    buffer = client.open("untitled:a", "😀😀😀😀 Yes. I made a mistake.")
    buffer.replace("made", "did")
    assert buffer.flagged() == ["did"]
    assert "make mistake" in buffer.hover("did")


def test_lf_crlf_and_cr_each_end_a_line(client):
    [found] = client.open("untitled:a", "One.\nTwo.\r\nThree.\rI did a mistake.").diagnostics()
    assert found["range"]["start"] == {"line": 3, "character": 2}


@pytest.mark.parametrize("other", "\f\v\x1c\x85\u2028\u2029")
def test_nothing_else_ends_a_line(client, other):
    buffer = client.open("untitled:a", f"One.{other} Two.\nI made a mistake.")
    buffer.replace("made", "did")
    assert buffer.diagnostics()[0]["range"]["start"] == {"line": 1, "character": 2}


def test_a_range_marks_the_faulty_word_and_no_earlier_copy(client):
    text = "She did the work, and I did a mistake."
    [found] = client.open("untitled:a", text).diagnostics()
    assert found["range"] == span(text, text.rindex("did"), text.rindex("did") + 3)


def test_half_an_emoji_keeps_its_width(client):
    assert client.open("untitled:a", "\ud83d Yes. I did a mistake.").flagged() == ["did"]


def test_positions_past_an_end_mean_that_end():
    text = Text("ab\r\n😀c", "utf-16")
    places = [(0, 9), (1, 1), (1, 9), (7, 0)]
    assert [text.offset(types.Position(*place)) for place in places] == [2, 4, 6, 6]


@given(st.sampled_from(list(CODECS)), AWKWARD, st.data())
def test_positions_stay_right_through_edits(encoding, source, data):
    text = Text(source, encoding)
    for inserted in data.draw(st.lists(AWKWARD, max_size=6)):
        start, end = sorted(data.draw(st.integers(0, len(source))) for _ in range(2))
        text.replace(start, end, inserted)
        source = source[:start] + inserted + source[end:]
    for offset in range(len(source) + 1):
        if source[offset - 1 : offset + 1] != "\r\n" or not offset:
            expected = tuple(position(source, offset, encoding).values())
            assert text.positions([offset]) == [expected]
            assert text.offset(types.Position(*expected)) == offset


@given(AWKWARD, AWKWARD, st.sampled_from(["", "ab" * 20_000]))
def test_a_difference_is_a_short_edit_between_two_texts(old, new, margin):
    before, after = margin + old + margin, margin + new + margin
    edit = difference(before, after)
    assert before[: edit.start] + edit.text + before[edit.end :] == after
    assert len(edit.text) <= len(new)
