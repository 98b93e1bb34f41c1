import pytest

from collolint.analysis.pairs import Relation
from collolint.errors import CollolintError
from collolint.model.collocations import word_sketch
from collolint.model.pairs import PairModel
from collolint_extractor import build_model, lookup, lookup_pair


def test_collocates_by_relation_with_phrases(cli, model):
    lines = cli("lookup", "Decisions", "--model", model).stdout.splitlines()
    assert lines[:3] == ["decision", "", "verb + decision"]
    assert lines[3].split()[:2] == ["make", "decision"]
    assert lines[3].endswith("made a decision about")
    assert "decision + preposition" in lines


@pytest.mark.parametrize(
    ("typed", "lemma"), [("made", "make"), ("turned  on", "turn on"), ("RAIN", "rain")]
)
def test_an_inflected_word_finds_its_lemma(typed, lemma):
    assert lookup(typed).lemma == lemma


def test_an_unknown_word_gets_near_matches(cli):
    result = cli("lookup", "decison")
    assert result.returncode == 2
    assert "did you mean decision" in result.stderr


@pytest.mark.parametrize("word", ["", " ", "\udcff", "a" * 5000], ids=range(4))
def test_odd_words_are_unknown(word):
    with pytest.raises(CollolintError, match="no pairs with"):
        lookup(word)


def test_a_pair_in_either_order():
    forward, backward = (
        lookup_pair("played", "roles").readings[0],
        lookup_pair("role", "play").readings[0],
    )
    assert forward.pair == backward.pair
    assert forward.pair.relation is Relation.VERB_OBJECT
    assert max(forward.by_distance, key=forward.by_distance.get) == 3
    assert backward.by_distance == {-d: count for d, count in forward.by_distance.items()}


def test_a_pair_with_its_preposition():
    assert str(lookup_pair("fall", "love").readings[0].pair) == "fall in love"


def test_bars_and_plot(cli, model, tmp_path):
    result = cli("lookup", "play", "role", "--model", model, "--plot", "role.svg")
    peak = lookup_pair("play", "role", model).readings[0].scores["peak"]
    [bar] = [line.split() for line in result.stdout.splitlines() if "█" in line]
    assert (bar[0], bar[-1]) == ("+3", "peak")
    assert "log likelihood" in result.stdout
    assert f"peak {peak:.1f}" in (tmp_path / "role.svg").read_text("utf-8")


def test_an_unseen_pair(cli, model):
    assert "no pair of play and rain" in cli("lookup", "play", "rain", "--model", model).stdout


def test_models_add_up(model, tmp_path):
    texts = ["They played the role."] * 7 + ["They loved the role."] * 9
    models = [PairModel.load(p) for p in (model, build_model(texts, tmp_path / "b.model").path)]
    alone, both = (
        {c.word: c.usage.count for c in word_sketch(chosen, "role", 20)[0].collocates}
        for chosen in (models[:1], models)
    )
    assert both == alone | {"play": alone["play"] + 7, "love": 9}
    assert lookup_pair("play", "role", models).readings[0].count == both["play"]


def test_the_projects_own_terms_are_shown(cli, tmp_path):
    (tmp_path / "collolint-learned.toml").write_text(
        'version = 1\n[terms]\n"flurbix request" = { count = 12 }\n'
    )
    for word in ("requests", "flurbix"):
        assert "in this project\n  flurbix request  12" in cli("lookup", word).stdout


def test_results_convert_and_display(model):
    assert lookup("role", model).to_pandas()["collocate"][0] == "play"
    assert "<table" in lookup_pair("play", "role", model)._repr_html_()


def test_a_damaged_model_is_refused(cli, model, tmp_path):
    (tmp_path / "cut.model").write_bytes(model.read_bytes()[:-100])
    for arguments in (["lookup", "role", "--model"], ["extract"]):
        result = cli(*arguments, "cut.model")
        assert result.returncode == 2
        assert "cut.model: the model is truncated" in result.stderr
