from pathlib import Path

import pytest

from collolint.analysis.pairs import Relation
from collolint.errors import CollolintError
from collolint.learned import Learned
from collolint.model.collocations import Pair

VERSION_1 = Path(__file__).parent / "fixtures/learned-v1.toml"  # Later releases must open it.


@pytest.mark.parametrize(
    ("pair", "written", "is_accepted"),
    [
        (Pair(Relation.VERB_OBJECT, "cut", "release"), "cutting two releases", True),
        (Pair(Relation.NOUN_NOUN, "cut", "release"), "cut release", False),
        (Pair(Relation.VERB_OBJECT, "bake", "widget"), "baked a widget", True),
        (Pair(Relation.VERB_OBJECT, "do", "widget"), "did a widget", False),
        (Pair(Relation.VERB_OBJECT, "mount", "cake"), "mount a cake", False),
        (Pair(Relation.PREPOSITION_NOUN, "of", "widget"), "of the widget", False),
        (Pair(Relation.NOUN_NOUN, "pull", "request"), "pull requests", True),
        (Pair(Relation.VERB_PREPOSITION_NOUN, "land", "branch", "on"), "land on a branch", True),
        (Pair(Relation.VERB_PREPOSITION_NOUN, "land", "branch", "at"), "land at a branch", False),
        (Pair(Relation.VERB_OBJECT, "pull", "request"), "pull request", True),
        (Pair(Relation.VERB_OBJECT, "pull", "request"), "pull a request", False),
        (Pair(Relation.ADJECTIVE_NOUN, "big", "lake"), "big data lakes", True),
        (Pair(Relation.VERB_OBJECT, "do", "mistake"), "did a mistake", False),
    ],
)
def test_version_1_accepts_its_pairs_and_terms(pair, written, is_accepted):
    assert Learned.load(VERSION_1).accepts(pair, written.split()) is is_accepted


def test_a_convinced_checker_overrules_words_but_not_pairs():
    learned = Learned.load(VERSION_1)
    assert learned.accepts(Pair(Relation.VERB_OBJECT, "cut", "release"), [], confidence=0.99)
    assert not learned.accepts(Pair(Relation.VERB_OBJECT, "bake", "widget"), [], confidence=0.99)


@pytest.mark.parametrize(
    ("pair", "is_usual"),
    [
        (Pair(Relation.PREPOSITION_NOUN, "on", "widget"), True),
        (Pair(Relation.WORD_PREPOSITION, "widget", "for"), True),
        (Pair(Relation.WORD_PREPOSITION, "widget", "on"), False),
    ],
)
def test_a_word_s_usual_prepositions_settle_only_a_doubt(pair, is_usual):
    learned = Learned.load(VERSION_1)
    assert learned.accepts(pair, [], confidence=0.8) is is_usual
    assert not learned.accepts(pair, [], confidence=0.99)


def test_entries_are_found_by_lemma():
    learned = Learned.load(VERSION_1)
    assert [(e.text, e.count) for e in learned.entries_with("release")] == [("cut a release", 12)]
    assert learned.entries_with("lease") == learned.entries_with("widget") == []


def test_writing_gives_back_the_file():
    assert Learned.load(VERSION_1).to_toml() == VERSION_1.read_text(encoding="utf-8")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "learned.toml"
    path.write_text(VERSION_1.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert Learned.load(path) == Learned.load(VERSION_1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "version is 'none'"),
        (b"version = 2", "version is 2"),
        (b"version = 1\n<<<<<<< HEAD", "line 2"),
        (b"version = 1\n[verbs]", "unknown table 'verbs'"),
        (b"version = 1\nterms = 3", "not a table"),
        (b'version = 1\n[terms]\n"a b" = 3', "'a b' is not of the form"),
        (b"version = 1\n[roles.verb-object]\nfirst = 1", "roles.verb-object is not"),
        (b"\xff\xfe", "decode"),
        pytest.param(b"#" * 8_000_001, "over 8 MB", id="huge"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, data, cause):
    path = tmp_path / "learned.toml"
    path.write_bytes(data)
    with pytest.raises(CollolintError, match=cause):
        Learned.load(path)
