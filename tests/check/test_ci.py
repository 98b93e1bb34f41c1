"""The pre-commit hooks and the GitHub Action."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
ACTION = ROOT / "clients/github-action"


def run(folder, *command, **variables):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, cwd=folder, env=os.environ | variables, check=False, **options)


@pytest.mark.skipif("COLLOLINT_SLOW_TESTS" not in os.environ, reason="installs collolint afresh")
def test_pre_commit_runs_the_hook_from_this_checkout(write, tmp_path):
    write("essay.md"), write("old/essay.md"), write("data.csv")
    write("collolint.toml", 'exclude = ["old/"]')
    run(tmp_path, "git", "init"), run(tmp_path, "git", "add", ".")
    done = run(tmp_path, "pre-commit", "try-repo", ROOT, "collolint", "--all-files")
    assert "essay.md:1:4: " in done.stdout
    assert "1 finding in 1 file." in done.stdout
    assert done.returncode == 1


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_passes_the_documented_workflow(write, tmp_path):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
    (workflow,) = (block for block in blocks if "jobs:" in block)
    # Only for a local action does actionlint check the inputs and the action's own file.
    workflow = workflow.replace("OWNER/collolint/clients/github-action@COMMIT", "./action")
    shutil.copytree(ACTION, tmp_path / "action")
    run(tmp_path, "git", "init")
    write(".github/workflows/prose.yml", workflow)
    done = run(tmp_path, "actionlint")
    assert (done.returncode, done.stdout) == (0, "")
    write(".github/workflows/prose.yml", workflow.replace("sarif-file:", "unknown:"))
    assert 'input "unknown" is not defined' in run(tmp_path, "actionlint").stdout


def test_the_actions_check_step(write, tmp_path):
    write("my docs/a.md"), write("$(touch ran).md"), write("unnamed.md")
    (tmp_path / "runner/collolint").mkdir(parents=True)
    (tmp_path / "runner/collolint/bin").symlink_to(Path(sys.executable).parent)
    script = yaml.safe_load((ACTION / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    done = run(
        *(tmp_path, "bash", "-eo", "pipefail", "-c", script),
        RUNNER_TEMP=str(tmp_path / "runner"),
        CHECK_PATHS="my docs\n$(touch ran).md\n",
        CHECK_ARGS="--sensitivity\nnormal ",
        SARIF_FILE="out.sarif",
    )
    assert re.findall("::warning file=(.*?),", done.stdout) == ["$(touch ran).md", "my docs/a.md"]
    assert len(json.loads((tmp_path / "out.sarif").read_text())["runs"][0]["results"]) == 2
    assert (done.returncode, (tmp_path / "ran").exists()) == (1, False)
