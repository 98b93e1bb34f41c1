import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from collolint.model.bundle import english_analyser, english_vectors
from collolint_extractor.contrast.matching import content_lemmas, match_spelled
from collolint_extractor.contrast.transformer import PhraseVectorizer
from collolint_extractor.learning.tagged import TaggedText

PARTS = {
    "papers": (
        ["The results suggest that", "Our data show that", "We observed that", "Thus"],
        ["this protein", "each receptor", "the enzyme", "one mutation", "hypoxia"],
        ["inhibits growth", "regulates transcription", "reduces mortality", "alters metabolism"],
    ),
    "drafts": (
        ["I kind of think", "To be honest", "I guess", "So"],
        ["my brother", "our neighbour", "the kid", "her husband", "somebody"],
        ["loves pizza", "hates football", "bought a car", "watched a movie"],
    ),
}
WORDS = ["big", "huge", "large", "car", "truck", "buy", "purchase", "the", "of", "zorbl", ","]


def paragraphs(name):
    chance = random.Random(name)
    sentences = [" ".join(map(chance.choice, PARTS[name])) + "." for _ in range(90)]
    return [" ".join(sentences[start : start + 3]) for start in range(0, 90, 3)]


@pytest.fixture
def folders(tmp_path):
    for name in PARTS:
        (tmp_path / name).mkdir()
        text = "\n\n".join([*paragraphs(name), "The work is done. The work is good."])
        (tmp_path / name / "text.md").write_text(text)
    return list(PARTS)


@pytest.fixture(scope="module")
def similarity():
    vectors, words = english_vectors(), english_analyser().lexicon.words

    def cosine(one, other):
        if not one or not other:
            return 0
        value = 1 if one == other else vectors[words.id(one)] @ vectors[words.id(other)]
        return value if value >= 0.5 else 0

    return cosine


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), min_size=1, max_size=3),
    st.lists(st.sampled_from(["big", "car", "buy", "zorbl", ""]), min_size=2, max_size=5),
)
def test_matching_follows_its_definition(similarity, documents, phrase):
    text = TaggedText.of(documents)
    lemmas, at = content_lemmas(text), np.flatnonzero(text.form >= 0)
    for number, [found] in enumerate(match_spelled(text, [phrase], np.arange(len(documents)))):
        words = [
            text.word(w) if w >= 0 else "" for w in lemmas[at[text.documents_at(at) == number]]
        ]
        windows = [words[s : s + len(phrase)] for s in range(max(len(words) - len(phrase), 0) + 1)]
        best = (max((similarity(a, b) for b in w), default=0) for w in windows for a in phrase)
        assert found == pytest.approx(sum(best) / len(phrase), abs=1e-4)


def test_a_phrase_matches_its_paraphrase_and_little_else():
    texts = [
        "They suggest a large increase.",
        "They indicate and demonstrate a huge, substantial decrease.",
        "They sang in the kitchen.",
    ]
    phrase = "suggest", "", "large", "increase"
    same, paraphrase, other = match_spelled(TaggedText.of(texts), [phrase], np.arange(3))[:, 0]
    assert min(same, paraphrase) > other == 0


def test_each_collection_gets_its_own_whole_phrases(cli, folders):
    rows = json.loads(cli("contrast", *folders, "--format", "json", "--limit", 100).stdout)
    owners = {row["phrase"]: row["collection"] for row in rows}
    assert owners["the results suggest that"] == "papers"
    assert owners["i kind of think"] == "drafts"
    assert not owners.keys() & {"results suggest", "the work is"}
    for row in rows:
        scales = row["tags"], row["meaning"], row["tf_idf"]
        assert row["weight"] == pytest.approx(sum(scales), abs=0.01)


def test_the_threshold_and_the_length_narrow_the_list(cli, folders):
    options = "--threshold", 2, "--length", 2, "--format", "json"
    rows = json.loads(cli("contrast", *folders, *options).stdout)
    assert {len(row["phrase"].split()) for row in rows} == {2}
    assert min(row["weight"] for row in rows) >= 2


def test_the_table_names_each_collection(cli, folders):
    lines = cli("contrast", *folders, "--limit", 1).stdout.splitlines()
    assert [line.split()[0] for line in lines if line.endswith("words)")] == folders
    assert len(lines) == 7


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Our findings indicate that this kinase suppresses gene expression in cells.", "papers"),
        ("I suppose my sister likes burgers, and her boyfriend sold the truck.", "drafts"),
    ],
)
def test_a_text_is_classified_by_paraphrases(cli, folders, tmp_path, text, name):
    (tmp_path / "new.md").write_text(text)
    verdict, _, clue, *_ = cli("contrast", *folders, "--classify", "new.md").stdout.splitlines()
    assert verdict.startswith(f"new.md reads like {name},")
    phrase, wording = clue.strip().split("  ", 1)
    assert phrase in " ".join(paragraphs(name)).lower()
    assert wording.strip() in text.lower().replace(",", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["papers"], "at least two different collections"),
        (["papers", "drafts/../papers"], "at least two different collections"),
        (["papers", "empty"], "empty"),
        (["papers", "short.txt"], "short.txt: too little text to contrast: 3 of"),
        (["papers", "missing"], "missing"),
        (["papers", "papers/text.md"], "no phrase sets a collection apart"),
        (["papers", "drafts", "--classify", "short.txt"], "short.txt: too little text to classify"),
    ],
)
def test_bad_input_gets_one_line(cli, folders, tmp_path, arguments, cause):
    (tmp_path / "empty").mkdir()
    (tmp_path / "short.txt").write_text("Just three words.")
    result = cli("contrast", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_the_transformer_works_in_a_pipeline():
    texts = [text for name in PARTS for text in paragraphs(name)]
    labels = [name for name in PARTS for _ in paragraphs(name)]
    pipeline = make_pipeline(PhraseVectorizer((3, 3), max_features=20), LinearSVC())
    assert cross_val_score(pipeline, texts, labels, cv=2).min() == 1
    phrases = pipeline.fit(texts, labels)[0]
    assert [len(name.split()) for name in phrases.get_feature_names_out()] == [3] * 20
    assert phrases.transform(["", texts[0]]).any(axis=1).tolist() == [False, True]
    with pytest.raises(ValueError, match="two classes"):
        phrases.fit(texts, ["same"] * len(texts))
