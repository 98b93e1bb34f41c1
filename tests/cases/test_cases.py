"""Each file gives its findings at their places and no others, and fixing it gives FILE.fixed."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The findings and the fixed files, from one run of each command over all the cases."""
    folder = tmp_path_factory.mktemp("cases")
    names = [Path(shutil.copy(HERE / case["file"], folder)).name for case in CASES]
    environment = os.environ | {"XDG_CONFIG_HOME": str(folder / "no-settings")}

    def check(*options):
        command = ["collolint", "check", "--no-cache", *options, *names]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout

    findings = json.loads(check("--format", "json"))
    check("--fix", "--unsafe-fixes")
    return findings, folder


@pytest.mark.parametrize("case", CASES, ids=lambda case: Path(case["file"]).name)
def test_case(case, results):
    findings, folder = results
    name = Path(case["file"]).name
    found = [
        (f.get("cell"), f["line"], f["column"], f["end_column"], f["text"], f["suggestions"][0])
        for f in findings
        if f["path"] == name
    ]
    assert found == [
        (e.get("cell"), e["line"], e["column"], e["column"] + len(e["text"]), e["text"], e["fix"])
        for e in case["expect"]
    ]
    fixed = HERE / (case["file"] + ".fixed" * bool(case["expect"]))
    assert (folder / name).read_bytes() == fixed.read_bytes()
