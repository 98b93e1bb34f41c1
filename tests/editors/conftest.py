import os
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


def _absent(name):
    report = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    report(f"{name} is missing: run .ci/install-editors, and put .tools/bin on PATH")


@pytest.fixture(scope="session")
def program():
    """Return the path of a program. Without it a test is skipped, except in CI."""
    return lambda name: shutil.which(name) or _absent(name)


@pytest.fixture(scope="session")
def vsix():
    path = REPOSITORY / "clients/vscode/collolint.vsix"
    return path if path.exists() else _absent(path.name)


@pytest.fixture(autouse=True)
def private_editor_folders(tmp_path_factory, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path_factory.mktemp("editor")))


@pytest.fixture(scope="session")
def documented():
    """Return the manual's first example in a language, so that what it shows is what is tested."""
    manual = (REPOSITORY / "docs/editors.md").read_text(encoding="utf-8")
    return lambda language: manual.split(f"```{language}\n")[1].partition("```")[0]
