from hypothesis import given
from hypothesis import strategies as st

from collolint.positions import LineIndex


def test_only_lf_crlf_and_cr_end_a_line():
    index = LineIndex("a\r\nb\x0c\u2028\x85🌧c\rd\n")
    assert [index.line(number) for number in range(4)] == ["a", "b\x0c\u2028\x85🌧c", "d", ""]
    assert index.position(8) == (1, 5)


def test_places_past_an_end_mean_that_end():
    index = LineIndex("ab\r\ncd")
    assert (index.offset(0, 9), index.offset(9, 0)) == (2, 6)


@given(st.text("a🌧\r\n\x0c"))
def test_offsets_survive_the_round_trip(text):
    index = LineIndex(text)
    for offset, character in enumerate(text):
        if character not in "\r\n":
            line, column = index.position(offset)
            assert index.offset(line, column) == offset
            assert index.line(line)[column] == character
