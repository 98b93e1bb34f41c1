import csv
import io
import json
import math
import statistics
from collections import Counter, defaultdict

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

from collolint.errors import CollolintError
from collolint.model import smadja
from collolint.model.measures import MEASURES, Contingency
from collolint_extractor import Resources, build_model, extract

PLAY_ROLE = {-5: 1, -4: 2, -2: 2, 2: 8, 3: 51, 4: 5, 5: 1}
NLTK_MEASURES = {
    "mutual_information": BigramAssocMeasures.pmi,
    "log_likelihood": BigramAssocMeasures.likelihood_ratio,
    "t_score": BigramAssocMeasures.student_t,
    "chi_square": BigramAssocMeasures.chi_sq,
    "log_dice": lambda *counts: 14 + math.log2(BigramAssocMeasures.dice(*counts)),
}
WORDS = ["sit", "traffic", "x", "über", "мир", "in", "the", "42", "b2b", "3.5"]
SIGNS = [",", "(", "well-known", "john's", "n't", "'em", "-lrb-", "u.s.", "_a", "a/b"]


def by_definition(lines, stopwords, window, k0, k1, u0):
    """Smadja's first stage, one occurrence at a time."""
    counts = defaultdict(lambda: defaultdict(Counter))
    for tokens in map(str.split, lines):
        members = [at for at, t in enumerate(tokens) if t.isalpha() and t not in stopwords]
        for one in members:
            for other in members:
                between = tokens[min(one, other) : max(one, other)]
                if 0 < len(between) <= window and all(map(str.isalnum, between)):
                    counts[tokens[one]][tokens[other]][other - one] += 1
    for base in sorted(counts):
        totals = [histogram.total() for histogram in counts[base].values()]
        mean, deviation = statistics.fmean(totals), statistics.pstdev(totals)
        for collocate, histogram in sorted(counts[base].items()):
            strength = (histogram.total() - mean) / deviation if deviation else 0.0
            level = histogram.total() / (2 * window)
            spread = sum(p**2 for p in histogram.values()) / (2 * window) - level * level
            peak = level + k1 * math.sqrt(spread)
            for distance, count in sorted(histogram.items()):
                if strength >= k0 and spread >= u0 and count >= peak:
                    yield base, collocate, distance, strength, spread, peak, count


@given(
    lines=st.lists(st.lists(st.sampled_from(WORDS * 4 + SIGNS), max_size=25), max_size=25),
    window=st.integers(1, 7),
    k0=st.sampled_from([-9, 0, 1]),
    k1=st.sampled_from([0, 1]),
    u0=st.sampled_from([0, 0.5, 2]),
)
def test_forms_follow_the_definition(lines, window, k0, k1, u0):
    lines = [" ".join([*tokens, "mr.", ". . ."] + ["."] * len(tokens)) for tokens in lines]
    lines.append("sit down .")
    options = {"window": window, "k0": k0, "k1": k1, "u0": u0}
    table = extract(lines, forms=True, stopwords=["in", "the"], **options)
    assert table.to_polars().rows() == list(by_definition(lines, {"in", "the"}, **options))


def test_ordinary_text_keeps_the_words_beside_its_punctuation():
    texts = ["“Heavy rain,” he said.", "(HEAVY RAIN.)", "Heavy, rain.", "Heavy rain’s end."]
    table = extract(texts, forms=True, words="heavy", k0=0, u0=0)
    assert [(row["collocate"], row["count"]) for row in table] == [("rain", 2)]


def test_worked_figures_for_play_role():
    lines = ["play games", "play music", "play chess"]
    for distance, count in PLAY_ROLE.items():
        line = ["play", *["the"] * (abs(distance) - 1), "role"]
        lines += [" ".join(line if distance > 0 else line[::-1])] * count
    [row] = extract(lines, forms=True, stopwords=["the"], words="play")
    assert (row["collocate"], row["distance"], row["count"]) == ("role", 3, 51)
    assert (row["spread"], round(row["peak"], 2)) == (221, 21.87)


def test_worked_figures_from_the_web():
    counts = np.array([0, 81230, 161358, 920270, 255149, 27584, 1428845, 3452577, 325548, 0])
    assert np.array(smadja.DISTANCES)[counts >= smadja.peak(counts)].tolist() == [3]


@given(st.tuples(*[st.integers(1, 10**6)] * 4))
def test_measures_equal_nltk(cells):
    joint, first, second, total = cells[0], cells[0] + cells[1], cells[0] + cells[2], sum(cells)
    for name, measure in MEASURES.items():
        ours = measure(Contingency.of(np.array([joint]), first, second, total))[0]
        assert ours == pytest.approx(NLTK_MEASURES[name](joint, (first, second), total), abs=1e-6)


@pytest.mark.parametrize("rank", MEASURES)
def test_ranked_neighbours_equal_nltks_bigram_finder(sentences, rank):
    text = " ".join(sentences(300)).lower().replace(".", " .")
    table = extract([text], forms=True, rank=rank, k0=-9, u0=1).to_polars()
    theirs = dict(
        BigramCollocationFinder.from_words(text.split()).score_ngrams(NLTK_MEASURES[rank])
    )
    ours = table.filter(distance=1).select("base", "collocate", rank).rows()
    assert len(ours) > 20
    assert [score for *_, score in ours] == pytest.approx([theirs[a, b] for a, b, _ in ours])
    assert table[rank].is_sorted(descending=True)


@pytest.mark.parametrize(("steady", "phrase"), [(76, "the stock _ index"), (75, "stock _ index")])
def test_a_word_joins_the_phrase_above_three_quarters(steady, phrase):
    before = ["the"] * steady + ["a"] * (100 - steady)
    lines = [f"never . {word} stock {n % 7} index {n}" for n, word in enumerate(before)]
    options = {"forms": True, "phrases": True, "stopwords": ["the", "a"], "k0": 0}
    assert [row["phrase"] for row in extract(lines, **options)] == [phrase, phrase]


def test_all_three_stages(corpus):
    table = extract(corpus, relations="verb-noun", words=["played", "make", "turned on"], k0=0)
    found = {(row["base"], row["collocate"], row["distance"]): row for row in table}
    assert found["play", "role", 3]["phrase"] == "play a _ role in the"
    assert found["play", "role", 3]["relation"] == "verb-object"
    assert found["make", "decision", 2]["phrase"] == "made a decision about the"
    assert "turned on the light" in found["turn on", "light", 3]["phrase"]
    assert {row["base"] for row in table} == {"play", "make", "turn on"}


def test_neighbours_with_no_relation_are_dropped(corpus):
    def collocates(**options):
        return {row["collocate"] for row in extract(corpus, words="heavy", k0=0, **options)}

    assert {"rain", "fell"} <= collocates(forms=True)
    assert collocates() == {"rain"}


@pytest.mark.parametrize("forms", [False, True])
def test_a_model_gives_the_table_of_its_corpus(corpus, tmp_path, forms):
    model = build_model(corpus, tmp_path / "a.model", forms=forms).path
    options = {"rank": "log-likelihood", "phrases": False, "k0": 0.9}
    stored = extract(model, **options).to_polars()
    counted = extract(corpus, forms=forms, **options).to_polars()
    assert len(counted) > 10
    assert stored.drop("strength").equals(counted.drop("strength"))
    assert stored["strength"].to_list() == pytest.approx(counted["strength"].to_list(), abs=1e-5)


def test_spilling_changes_nothing(corpus, small_shards, tmp_path):
    spilled = set()

    def watch(stage, share):
        spilled.update(tmp_path.glob("*/*.shard"))

    tight = Resources(memory="2MB", work_folder=tmp_path, progress=watch)
    table = extract(corpus, forms=True, phrases=True, resources=tight).to_polars()
    assert table.equals(extract(corpus, forms=True, phrases=True).to_polars())
    assert spilled
    assert not list(tmp_path.iterdir())


def test_results_convert_and_display(model):
    table = extract(model, words="role")
    assert table.to_pandas()["collocate"].tolist() == table.to_polars()["collocate"].to_list()
    assert "play" in table._repr_html_()
    assert "<table" in table._repr_html_()


def test_the_formats_agree(cli, model, tmp_path):
    expected = extract(model, rank="t-score").to_polars()

    def output(*options):
        return cli("extract", model, "--rank", "t-score", *options).stdout

    assert json.loads(output("--format", "json")) == expected.to_dicts()
    rows = list(csv.DictReader(io.StringIO(output("--format", "csv"))))
    assert [float(row["t_score"]) for row in rows] == expected["t_score"].to_list()
    assert not output("-o", "table.parquet")
    assert pl.read_parquet(tmp_path / "table.parquet").equals(expected)
    header, first = output("--limit", "1").splitlines()
    assert header.split() == expected.columns
    assert first.split()[:2] == list(expected.row(0)[:2])


def test_standard_input_with_a_stop_list(cli, tmp_path):
    (tmp_path / "stop.txt").write_text("In\r\n", "utf-8-sig")
    text = "sit in traffic\n" * 20 + "sit still\n"
    result = cli(
        "extract", "-", "--forms", "--stopwords", "stop.txt", "--format", "csv", input=text
    )
    assert result.stdout.splitlines() == [
        "base,collocate,distance,strength,spread,peak,count",
        "sit,traffic,2,1.0,36.0,8.0,20",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"relations": "verbs"}, "unknown relation 'verbs'"),
        ({"rank": "size"}, "unknown ranking"),
        ({"forms": True, "relations": "verb-noun"}, "no relations"),
        ({"window": 0}, "window must be"),
        ({"u0": math.nan}, "finite"),
        ({"stopwords": ["the"]}, "only with --forms"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(CollolintError, match=message):
        extract(["Heavy rain fell."], **options)


def test_an_input_is_not_overwritten(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Heavy rain fell.")
    assert cli("extract", "a.txt", "-o", "a.txt").returncode == 2
    assert (tmp_path / "a.txt").read_text() == "Heavy rain fell."
