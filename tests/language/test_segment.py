import gzip
import pickle
import random
import string
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint_extractor.segmentation import Segmenter


def language(symbols, lengths, lines=1200):
    """Return sentences of made-up words, whose frequencies follow Zipf's law."""
    chance = random.Random(1)
    words = ["".join(chance.choices(symbols, k=chance.choice(lengths))) for _ in range(150)]
    weights = [1 / (rank + 3) for rank in range(len(words))]
    return [chance.choices(words, weights, k=chance.randint(4, 12)) for _ in range(lines)]


IDEOGRAPHS = language([chr(0x4E00 + number) for number in range(400)], (1, 2, 2, 2, 3))
LETTERS = language(string.ascii_lowercase, range(2, 9))


def unspaced(sentences):
    return ["".join(words) for words in sentences]


def f1(found, right):
    ours, theirs = (
        set(pairwise(accumulate((len(word) for line in lines for word in line), initial=0)))
        for lines in (found, right)
    )
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter.learn(unspaced(IDEOGRAPHS))


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(unspaced(IDEOGRAPHS)), encoding="utf-8")
    return "text.txt"


@pytest.mark.parametrize("width", [1, 6, "word"])
@pytest.mark.parametrize("sentences", [IDEOGRAPHS, LETTERS], ids=["ideographs", "letters"])
def test_words_are_found_in_new_text(sentences, width):
    segmenter = Segmenter.learn(unspaced(sentences[100:]), width=width)
    assert f1(segmenter.segment(unspaced(sentences[:100])), sentences[:100]) > 0.9


def test_numbers_latin_words_and_emoji_stay_whole(segmenter):
    first, second = IDEOGRAPHS[0][:2]
    words = [first, "1,250.5%", "，", "Wi-Fi", second, "👩‍🔬", "❤️", "。"]
    assert segmenter.segment(["".join(words), "", "two words"]) == [words, [], ["two", "words"]]


def test_capitals_start_words_and_are_kept():
    words = [word.title() for word in LETTERS[0]]
    assert Segmenter.learn(unspaced(LETTERS)).segment(["".join(words)]) == [words]


@given(st.lists(st.text("一丁丂七 aZ1.,'-。\t\n\u0301\u00ad😀", max_size=30), max_size=4))
def test_only_white_space_changes(segmenter, lines):
    assert unspaced(segmenter.segment(lines)) == ["".join(line.split()) for line in lines]


def test_one_long_line_splits_as_well_as_short_ones(segmenter):
    assert f1(segmenter.segment(["".join(unspaced(IDEOGRAPHS))]), IDEOGRAPHS) > 0.9


def test_a_segmenter_can_go_to_another_process(segmenter):
    lines = unspaced(IDEOGRAPHS[:5])
    assert pickle.loads(pickle.dumps(segmenter)).segment(lines) == segmenter.segment(lines)


@pytest.mark.parametrize("saved", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_the_command_goes_line_for_line_and_learns_from_a_corpus(cli, tmp_path, saved):
    sentences, (encoding, newline) = [IDEOGRAPHS[0], [], *IDEOGRAPHS[1:9]], saved
    (tmp_path / "a.txt").write_text("\n".join(unspaced(sentences)), encoding, newline=newline)
    (tmp_path / "big.txt.gz").write_bytes(gzip.compress("\n".join(unspaced(IDEOGRAPHS)).encode()))
    result = cli("segment", "a.txt", "--corpus", "big.txt.gz")
    assert result.stdout == "".join(" ".join(words) + "\n" for words in sentences)


def test_known_words_choose_the_threshold(cli, tmp_path, text):
    known = {word for words in IDEOGRAPHS[:20] for word in words}
    (tmp_path / "known.txt").write_text("\n".join(known), encoding="utf-8")
    result = cli("segment", text, "--known", "known.txt", "--plot", "gain.png", "--words")
    assert float(result.stderr.split("threshold of ")[1]) > 1
    assert (tmp_path / "gain.png").read_bytes().startswith(b"\x89PNG")
    header, *rows = (line.split("\t") for line in result.stdout.splitlines())
    assert header == ["word", "count", "cohesion", "entropy", "score"]
    assert known <= {row[0] for row in rows}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no text to segment"),
        ("我给他打电话。".encode(), "too little text to learn words from: 6 characters"),
        (b"This text has spaces already.\n" * 100, "no text without spaces"),
        ("我给他打电话。".encode("gbk") * 500, "UTF-8"),
        (b"\x00\x01\x02\x00\xff" * 99, "binary"),
    ],
    ids=["empty", "short", "spaced", "gbk", "binary"],
)
def test_bad_input_gets_one_line(cli, tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    result = cli("segment", "a.txt")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_known_words_of_another_language_are_refused(cli, tmp_path, text):
    (tmp_path / "known.txt").write_text("apple\npear\n")
    assert "no known word" in cli("segment", text, "--known", "known.txt").stderr
