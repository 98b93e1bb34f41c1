import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint.analysis.analyser import BATCH_CHARACTERS, batches
from collolint.analysis.characters import fold, word_keys
from collolint.analysis.tokens import Shape, tokenize
from collolint.formats.mask import BREAK, OPAQUE, SKIP

PIECES = ["did", "Rain", "n't", "’s", "é", "東", "😀", "7", *" \n\t\xa0.-'/,", SKIP, OPAQUE, BREAK]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join) | st.text()


def written(text):
    tokens = tokenize(text)
    return [tokens.written(index) for index in range(len(tokens))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't know, O'Neil's dog CAN’T.", "I do n't know , O'Neil 's dog CA N’T ."),
        ("a well-known idea--really", "a well-known idea - - really"),
        ("a mistake.Then it ended", "a mistake . Then it ended"),
        ("see https://a.b/c-d or a_b, 3.5 kg", "see https://a.b/c-d or a_b , 3.5 kg"),
        ("'quoted' words", "' quoted ' words"),
        ("", ""),
    ],
)
def test_tokens(text, expected):
    assert written(text) == expected.split()


def test_shapes():
    tokens = tokenize(f"rain Rain RAIN iPhone 3rd a/b {OPAQUE * 3} ,")
    assert [Shape(shape).name for shape in tokens.shape] == [
        *("LOWER", "TITLE", "UPPER", "MIXED", "NUMBER", "CODE", "CODE", "PUNCTUATION")
    ]


def test_sentences_end_at_stops_and_blocks_but_not_at_abbreviations():
    tokens = tokenize(f"Dr. J. Lee left. Why?{BREAK}Title{BREAK}end")
    assert tokens.sentence.tolist() == [0] * 7 + [1, 1, 2, 3]


def test_case_quotes_and_hidden_characters_do_not_change_a_key():
    tokens = tokenize(f"O'Neil o’neil O'NE{SKIP}IL o'ne\xadil")
    assert set(tokens.key.tolist()) == {int(word_keys(["o'neil"])[0])}


@given(TEXTS)
def test_tokens_are_ordered_slices_whose_keys_match_their_spellings(text):
    tokens = tokenize(text)
    assert (tokens.start < tokens.end).all()
    assert (tokens.end[:-1] <= tokens.start[1:]).all()
    for index, word in enumerate(written(text)):
        assert word == word.strip()
        if not word.startswith(OPAQUE):
            assert tokens.key[index] == word_keys([fold(word)])[0]


@pytest.mark.parametrize("unit", [f"one two{BREAK}", "One two. ", "word ", "x"])
def test_batches_tile_the_text_within_their_size(unit):
    text = unit * (3 * BATCH_CHARACTERS // len(unit))
    parts = list(batches(text))
    assert "".join(part for _, part in parts) == text
    assert all(text.startswith(part, offset) for offset, part in parts)
    assert max(len(part) for _, part in parts) <= BATCH_CHARACTERS
