import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from collolint.analysis.pairs import Relation
from collolint.checker import Checker
from collolint.formats.mask import BREAK
from collolint.model.arrayfile import open_arrays, write_arrays
from collolint.model.bundle import english_analyser
from collolint.model.collocations import Pair, describe, usage, word_sketch
from collolint.model.pairs import PairModel
from collolint.model.smadja import DISTANCES
from collolint.settings import Settings
from collolint_extractor import Resources, build, build_model, extract, lookup

PLAY_ROLE = Pair(Relation.VERB_OBJECT, "play", "role")


def test_the_model_holds_the_analysers_pairs(sentences, tmp_path, small_shards):
    texts, analyser = sentences(500), english_analyser()
    analysis = analyser.analyse(BREAK.join(texts))
    lemmas, pairs = [analyser.lexicon.words[word] for word in analysis.lemma], analysis.pairs
    expected = Counter(
        (Pair(Relation(relation), lemmas[a], lemmas[b], lemmas[link] if link >= 0 else ""), b - a)
        for relation, a, b, link in zip(
            pairs.relation, pairs.first, pairs.second, pairs.link, strict=True
        )
        if abs(b - a) <= 5
    )
    built = build_model(texts, tmp_path / "a.model", floor=1, resources=Resources(jobs=1))
    model = PairModel.load(built.path)
    stored = {
        (found.usage.pair, distance): count
        for relation, table in model.tables.items()
        for found in describe(model, relation, np.arange(len(table.keys)), True)
        for distance, count in zip(DISTANCES, found.usage.by_distance, strict=True)
        if count
    }
    assert built.shards > 5
    assert stored == expected


def test_margins_include_what_the_floor_and_the_lexicon_drop(tmp_path):
    texts = ["They ate the bread."] * 5 + ["They ate the flurbix."] * 3 + ["They ate the cake."]

    def objects(**options):
        model = PairModel.load(build_model(texts, tmp_path / "a.model", **options).path)
        return {c.word: round(c.strength, 3) for c in word_sketch([model], "eat")[0].collocates}

    assert objects(floor=1) == {"bread": 1.225, "flurbix": 0, "cake": -1.225}
    assert objects() == {"bread": 1.225, "flurbix": 0}
    assert objects(known_only=True) == {"bread": 1.225}


def test_jobs_and_memory_do_not_change_a_byte(corpus, tmp_path, small_shards):
    plain = build_model(corpus, tmp_path / "a.model", resources=Resources(jobs=1))
    tight = build_model(corpus, tmp_path / "b.model", resources=Resources("1.1MB", jobs=2))
    assert plain.path.read_bytes() == tight.path.read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.model", "b.model"]


def test_sources_are_recorded_without_their_folders(model, corpus):
    assert PairModel.load(model).metadata["sources"] == sorted(p.name for p in corpus.iterdir())
    assert str(corpus.parent).encode() not in model.read_bytes()


def test_phrases_keep_to_their_share_of_the_file(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "PHRASE_BYTES", 200)
    model = PairModel.load(build_model(corpus, tmp_path / "a.model").path)
    sizes = [a.nbytes for table in model.tables.values() for a in vars(table.phrases).values()]
    assert 100 < sum(sizes) <= 200
    assert lookup("role", model).groups[0].collocates[0].phrase.endswith("role in")


def test_a_model_of_the_first_release_opens():
    model = PairModel.load(Path(__file__).parent / "fixtures/release-0.1.model")
    assert usage([model], PLAY_ROLE).by_distance == (0, 0, 0, 0, 0, 0, 0, 99, 0, 0)
    assert lookup("decision", model).groups[0].collocates[0].phrase == "made a decision about"


def test_a_model_with_whole_keys_and_no_phrases_opens(model, tmp_path):
    with open_arrays(model, "pairs") as file:
        newer = ("phrases", "row_sizes", "columns")
        arrays = {k: v for k, v in file.arrays.items() if not set(k.split(".")) & set(newer)}
    for relation, table in PairModel.load(model).tables.items():
        arrays[f"{relation.label}.pairs.keys"] = table.keys
    write_arrays(tmp_path / "old.model", "pairs", arrays, file.metadata)
    old, new = (lookup("role", path).to_polars() for path in (tmp_path / "old.model", model))
    assert old.drop("phrase").equals(new.drop("phrase"))


@pytest.fixture(scope="module")
def chinese():
    """Sentences of made-up words with no spaces, among which 打 often precedes 电话."""
    chance = random.Random(0)
    letters = [chr(code) for code in range(0x5000, 0x5200)]
    words = ["".join(chance.sample(letters, 2)) for _ in range(400)] + ["打电话", "电话", "打"] * 3
    words += ["电话", "打"] * 9
    return ["".join(chance.choices(words, k=8)) + "。" for _ in range(2000)]


def test_text_without_spaces_is_recognised_and_segmented(cli, tmp_path, chinese):
    (tmp_path / "zh.txt").write_text("\n".join(chinese), "utf-8")
    assert "untyped pairs" in cli("build", "zh.txt", "-o", "zh.model").stdout
    assert lookup("电话", tmp_path / "zh.model").groups[0].collocates[0].word == "打"
    assert "打" in cli("lookup", "电话", "--model", "zh.model").stdout.split()
    assert ("打", -1) in [
        (row["collocate"], row["distance"]) for row in extract(chinese, words="电话")
    ]


def test_a_little_chinese_leaves_a_corpus_english(sentences, chinese, tmp_path):
    assert build_model(chinese[:50] + sentences(500), tmp_path / "a.model").is_typed


def test_a_model_of_forms_changes_no_finding(chinese, tmp_path):
    texts = [*chinese, *["I did a mistake."] * 200]
    untyped = build_model(texts, tmp_path / "zh.model", segment=True).path
    text = "I did a mistake in the strong rain.\n\n我们明天打电话。"
    findings = Checker().check(text)
    assert findings
    assert Checker(Settings(models=(untyped,))).check(text) == findings


@pytest.mark.parametrize(
    ("data", "arguments", "cause"),
    [
        (b"", [], "the corpus is empty"),
        (b" \n...\n", [], "the corpus is empty"),
        (b"Hello there.", [], "no pair occurs 2 times"),
        (bytes(range(256)), [], "a.txt: binary data"),
        (b"Hello.", ["absent"], "absent: no such file"),
        (b"Hello.", ["-o", "a.txt"], "is not a model"),
        (b"Hello.", ["-o", "absent/a.model"], "does not exist"),
        (b"Hello.", ["--memory", "lots"], "is not a size"),
        (b"Hello.", ["--scheduler", "127.0.0.1:port"], "cannot reach the Dask scheduler"),
    ],
    ids=range(9),
)
def test_bad_input_gets_one_line(cli, tmp_path, data, arguments, cause):
    (tmp_path / "a.txt").write_bytes(data)
    result = cli("build", "a.txt", "-o", "a.model", *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.txt": data}
