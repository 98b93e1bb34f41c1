import json
import os
import subprocess

import pytest


@pytest.fixture
def write(tmp_path):
    """Write a file in the test's folder. By default it holds one plain error."""

    def write(name, content="We did a mistake in the report.\n"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def findings(cli):
    def findings(*arguments, **options):
        done = cli("check", "--format", "json", *arguments, **options)
        found = json.loads(done.stdout)
        assert (done.returncode, done.stderr) == (1 if found else 0, "")
        return found

    return findings


@pytest.fixture
def unprivileged_cli(tmp_path):
    """Like `cli`, but bound by file permissions even when the tests run as root."""
    rights = "-dac_override,-dac_read_search"
    prefix = ["setpriv", f"--bounding-set={rights}", f"--inh-caps={rights}"] * (os.geteuid() == 0)

    def run(*arguments):
        command = [*prefix, "collolint", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def notebook(write):
    cells = [
        {"cell_type": "code", "source": ["print('did a mistake')"]},
        {"cell_type": "markdown", "source": ["# Notes\n", "\n", "We did a mistake in the report."]},
    ]
    return write("notes.ipynb", json.dumps({"cells": cells, "nbformat": 4}, indent=1))
