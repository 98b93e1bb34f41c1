import json
from dataclasses import fields
from typing import get_args

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint.analysis.pairs import Relation
from collolint.errors import CollolintError
from collolint.settings import Sensitivity, Settings
from collolint.settings.files import is_excluded, settings_for, user_settings_file
from collolint.settings.schema import SCHEMA_FILE, fault_in, rules


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


def test_no_file_means_the_defaults(tmp_path):
    assert settings_for(tmp_path) == (Settings(), None)


def test_the_nearest_file_wins_and_a_foreign_pyproject_does_not_count(tmp_path):
    write(tmp_path / "collolint.toml", 'accept = ["cut a release"]')
    write(tmp_path / "a/pyproject.toml", '[tool.collolint]\nsensitivity = "high"')
    write(tmp_path / "a/b/pyproject.toml", "name = {{ a template, not TOML }}")
    assert settings_for(tmp_path / "a/b") == (Settings(sensitivity="high"), tmp_path / "a")
    assert settings_for(tmp_path / "c") == (Settings(accept=("cut a release",)), tmp_path)


def test_our_own_file_wins_over_pyproject(tmp_path):
    write(tmp_path / "collolint.toml", 'sensitivity = "low"')
    write(tmp_path / "pyproject.toml", '[tool.collolint]\nsensitivity = "high"')
    assert settings_for(tmp_path)[0].sensitivity == "low"


@pytest.mark.parametrize(
    "text",
    [
        "[tool]\ncollolint.context = true",
        '["tool"."collolint"]\ncontext = true',
        "tool = { collolint = { context = true } }",
    ],
)
def test_every_spelling_of_the_table_is_found(tmp_path, text):
    write(tmp_path / "pyproject.toml", text)
    assert settings_for(tmp_path)[0].context


def test_a_project_adds_to_the_users_lists_and_overrides_the_rest(tmp_path):
    write(user_settings_file(), 'accept = ["a b"]\nsensitivity = "low"\ncontext_model = "x/y"')
    write(tmp_path / "collolint.toml", 'accept = ["c d"]\nsensitivity = "high"')
    expected = Settings(accept=("a b", "c d"), sensitivity="high", context_model="x/y")
    assert settings_for(tmp_path)[0] == expected


def test_paths_start_from_the_settings_file(tmp_path):
    model = write(tmp_path / "models/ours.model", "")
    learned = write(tmp_path / "collolint-learned.toml", "")
    write(tmp_path / "collolint.toml", 'models = ["models/ours.model"]')
    assert settings_for(tmp_path / "docs")[0] == Settings(models=(model,), learned=learned)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_windows_saved(tmp_path, encoding):
    write(tmp_path / "collolint.toml", '# Ours\r\naccept = ["run a café"]\r\n', encoding)
    assert settings_for(tmp_path)[0].accept == ("run a café",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("skip-relations = []", "unknown key 'skip-relations'; did you mean 'skip_relations'?"),
        ('learned = "x"', "unknown key 'learned'"),
        ('sensitivity = "max"', "sensitivity: 'max' is not one of low, normal, high"),
        ('accept = "cut a release"', "accept: 'cut a release' is not a list"),
        ("accept = [1]", "accept: 1 is not a string"),
        ('context = "yes"', "context: 'yes' is not true or false"),
        ('skip_relations = ["verbs"]', "skip_relations: 'verbs' is not one of verb-object"),
        ('exclude = ["[z-a]"]', "exclude: '[z-a]' is not a valid pattern"),
        ('models = ["absent.model"]', "models: there is no file 'absent.model'"),
        ('models = ["a\\u0000b"]', "models: there is no file"),
        ("models = ['\\\\host\\share\\x']", "models: a project cannot name a network path"),
        ('context_model = "someone/model"', "context_model: only your own settings file"),
        ("accept = [", "not valid TOML"),
        pytest.param("accept = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("#" * 5_000_000, "at most 4 MiB", id="huge"),
    ],
)
def test_a_fault_names_the_file_and_the_key(tmp_path, text, cause):
    file = write(tmp_path / "collolint.toml", text)
    with pytest.raises(CollolintError) as raised:
        settings_for(tmp_path)
    assert str(raised.value).startswith(f"{file}: ")
    assert cause in str(raised.value)


def test_include_and_exclude(tmp_path):
    write(tmp_path / "collolint.toml", 'include = ["docs/"]\nexclude = ["old/", "/docs/a.md"]')
    write(tmp_path / "docs/old/collolint.toml", "")
    names = ["README.md", "docs/a.md", "docs/b.md", "docs/new/a.md", "docs/old/b.md"]
    kept = [name for name in names if not is_excluded(tmp_path / name)]
    assert kept == ["docs/b.md", "docs/new/a.md"]


def test_an_exclusion_stops_at_another_repository(tmp_path):
    write(tmp_path / "collolint.toml", 'exclude = ["inner/"]')
    write(tmp_path / "inner/collolint.toml", "")
    (tmp_path / "inner/.git").mkdir()
    assert not is_excluded(tmp_path / "inner/a.md")


def test_the_schema_describes_the_settings():
    jsonschema.Draft7Validator.check_schema(json.loads(SCHEMA_FILE.read_text()))
    assert set(rules()) == {field.name for field in fields(Settings)} - {"learned"}
    assert rules()["skip_relations"]["items"]["enum"] == [relation.label for relation in Relation]
    assert tuple(rules()["sensitivity"]["enum"]) == get_args(Sensitivity)


scalars = st.sampled_from(["", " ", "high", "verb-object", "a b", True, False, 0, 1, 1.5])


@pytest.mark.parametrize("key", [*rules(), "other"])
@given(value=scalars | st.lists(scalars, max_size=2))
def test_we_refuse_what_the_schema_refuses(key, value):
    validator = jsonschema.Draft7Validator(json.loads(SCHEMA_FILE.read_text()))
    assert (fault_in(key, value) is None) == validator.is_valid({key: value})
