import json

import pytest

from collolint import Checker, Settings


@pytest.fixture(autouse=True)
def converted_model(private_folders, roberta_cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(roberta_cache))


def test_context_mends_what_the_counts_alone_miss():
    text = "The central bank raised the interest type by half a point."
    embedded, context = Checker(), Checker(Settings(context=True))
    assert embedded.check(text) == []
    assert [(f.text, f.suggestions[0].text) for f in context.check(text)] == [("type", "rate")]
    assert embedded.fingerprint != context.fingerprint


def test_the_command_verifies_prose_in_markup_and_in_capitals(cli, tmp_path):
    text = "# WE DID A MISTAKE\n\nRun `x` in the **strong** rain.\n\nWe made a mistake.\n\n42\n"
    (tmp_path / "a.md").write_text(text)
    found = json.loads(cli("check", "--context", "--format", "json").stdout)
    assert [finding["suggestions"][0] for finding in found] == ["MADE", "heavy"]


def test_text_without_suspects_is_clean():
    assert Checker(Settings(context=True)).check_masked(["", "Hello."]) == [[], []]


def test_no_cache_keeps_the_scores_off_the_disk(cli, tmp_path, roberta_cache, monkeypatch):
    own = tmp_path / "cache/collolint"
    own.mkdir(parents=True)
    (own / "context-models").symlink_to(roberta_cache / "collolint/context-models")
    monkeypatch.setenv("XDG_CACHE_HOME", str(own.parent))
    assert cli("check", "--context", "--no-cache", "-", input="I did a mistake.").returncode == 1
    assert [path.name for path in own.iterdir()] == ["context-models"]
