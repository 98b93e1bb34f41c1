"""A write that fails halfway loses nothing."""

import signal
import subprocess
import sys

import pytest

# A limit on file size fails a write as a full disk does. With its signal, it kills in mid-write.
LIMITED = """
import resource, signal, sys
from collolint_cli.main import main
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv.pop(1)))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
main()
"""


@pytest.fixture(params=["--unsafe-fixes", "--write-baseline"])
def option(request, write):
    write("essay.md", "We did a mistake in the report.\n\n" * 20)
    write("collolint-baseline.json", '{"collolint_baseline": 1, "files": {}}')
    return request.param


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def run_limited(folder, handler, *arguments):
    command = [sys.executable, "-B", "-c", LIMITED, handler, "check", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_kill(option, cli, tmp_path):
    before = contents(tmp_path)
    assert run_limited(tmp_path, "SIG_DFL", option, "--no-cache").returncode == -signal.SIGXFSZ
    assert contents(tmp_path).items() > before.items()  # The half-written draft is left.
    assert cli("check", option).returncode == 0


def test_a_full_disk(option, tmp_path):
    before = contents(tmp_path)
    done = run_limited(tmp_path, "SIG_IGN", option)
    (line,) = done.stderr.splitlines()
    assert line.endswith("cannot write: File too large")
    assert (done.returncode, contents(tmp_path)) == (2, before)


def test_a_read_only_folder(option, unprivileged_cli, tmp_path):
    before = contents(tmp_path)
    tmp_path.chmod(0o500)
    done = unprivileged_cli("check", option)
    tmp_path.chmod(0o700)
    (line,) = done.stderr.splitlines()
    assert line.endswith("cannot write: Permission denied")
    assert (done.returncode, contents(tmp_path)) == (2, before)


def test_a_read_only_file_is_reported_and_the_others_are_fixed(unprivileged_cli, write):
    locked, other = write("locked.md"), write("other.md")
    locked.chmod(0o444)
    done = unprivileged_cli("check", "--unsafe-fixes")
    assert done.stderr == "collolint: locked.md: cannot fix: the file is read-only\n"
    assert done.stdout.startswith("locked.md:1:4: ")
    assert (locked.read_text()[:6], other.read_text()[:7]) == ("We did", "We made")
