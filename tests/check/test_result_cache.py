import os
import shutil
import subprocess
from pathlib import Path

import pytest

import collolint

ERROR = "We did a mistake in the report.\n"


@pytest.fixture
def cache_folder():
    return Path(os.environ["XDG_CACHE_HOME"])


@pytest.fixture
def model(cli, write, tmp_path):
    write("corpus.txt", "They cut a release today.\n" * 20)
    assert cli("build", "corpus.txt", "-o", "own.model").returncode == 0
    return tmp_path / "own.model"


@pytest.fixture
def judges(cli):
    """Say whether a run had to judge a text, which it cannot do without reading its format."""

    def judges(*arguments, **variables):
        environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"} | variables
        done = cli("check", "a.md", *arguments, env=environment)
        assert done.returncode == 1
        return "pyromark" in done.stderr

    return judges


def test_content_and_settings_are_in_the_key(findings, write):
    write("a.md"), write("b.md", f"```\n{ERROR}```"), write("b.txt", f"```\n{ERROR}```")
    first = findings()
    assert [found["path"] for found in first] == ["a.md", "b.txt"]
    assert findings() == first
    write("a.md", "Fine.")
    assert findings() == first[1:]
    write("collolint.toml", 'accept = ["do a mistake"]')
    assert findings() == []


def test_code_and_models_are_in_the_key(judges, write, model, tmp_path):
    write("a.md")
    code = shutil.copytree(Path(collolint.__file__).parent, tmp_path / "code/collolint")
    assert judges()
    assert not judges(PYTHONPATH=str(code.parent))
    with (code / "findings.py").open("a") as file:
        file.write("# The next release.\n")
    assert judges(PYTHONPATH=str(code.parent))
    assert judges("--model", model)


def test_a_model_damaged_since_the_last_run_is_refused(cli, write, model):
    write("a.md")
    assert cli("check", "--model", model).returncode == 1
    with model.open("r+b") as file:
        file.seek(100)
        file.write(b"damage")
    assert "the model is damaged" in cli("check", "--model", model).stderr


def test_no_cache_leaves_no_trace(findings, write, cache_folder):
    write("a.md")
    assert findings("--no-cache")
    assert not any(cache_folder.iterdir())


def test_a_damaged_or_read_only_cache_changes_nothing(cli, unprivileged_cli, write, cache_folder):
    def outcome(done):
        return done.returncode, done.stdout, done.stderr

    write("a.md")
    expected = outcome(cli("check"))
    (database,) = cache_folder.rglob("cache.db")
    os.truncate(database, 5000)
    assert outcome(cli("check")) == outcome(cli("check")) == expected
    for path in [*database.parent.iterdir(), database.parent]:
        path.chmod(0o500)
    assert outcome(unprivileged_cli("check")) == expected
    database.parent.chmod(0o700)


def test_processes_share_a_cache(cli, write, tmp_path):
    for number in range(20):
        write(f"{number}.md", "\n" * number + ERROR)
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    runs = [subprocess.Popen(["collolint", "check"], text=True, **options) for _ in range(4)]
    outputs = {run.communicate()[0] for run in runs} | {cli("check").stdout}
    assert outputs == {cli("check", "--no-cache").stdout}
