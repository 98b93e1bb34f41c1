"""What any install must do. CI also runs this against base installs outside the checkout."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from collolint_cli.main import COMMANDS

PROSE = Path(__file__).parents[1] / "accuracy/prose"
NO_NETWORK = """
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(99)
sys.addaudithook(refuse)
"""
base_install_only = pytest.mark.skipif(
    not os.environ.get("COLLOLINT_BASE_INSTALL"), reason="the extras are installed"
)


@pytest.fixture(autouse=True)
def offline_project(tmp_path, tmp_path_factory, monkeypatch):
    hooks = tmp_path_factory.mktemp("hooks")
    (hooks / "sitecustomize.py").write_text(NO_NETWORK)
    monkeypatch.setenv("PYTHONPATH", str(hooks))
    (tmp_path / "essay.md").write_text("I did a mistake.\n")
    for name in ("story", "manual"):
        (tmp_path / f"{name}.txt").write_bytes((PROSE / f"{name}.md").read_bytes() * 3)
    lines = "".join(path.read_text("utf-8") for path in sorted(PROSE.glob("*.md")))
    (tmp_path / "unspaced.txt").write_text(lines.lower().replace(" ", ""), encoding="utf-8")


def test_check_needs_no_network(cli):
    done = cli("check", "--format", "json", "essay.md")
    assert done.returncode == 1
    assert json.loads(done.stdout)[0]["suggestions"][0] == "made"


def test_serve_needs_no_network(tmp_path):
    document = {"uri": "untitled:a", "languageId": "markdown", "version": 1}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "initialized", "params": {}},
        {
            "method": "textDocument/didOpen",
            "params": {"textDocument": document | {"text": "I did a mistake."}},
        },
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["collolint", "serve"], cwd=tmp_path, **pipes) as server:
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0"} | message).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        output = b""
        while b"make mistake" not in output and (more := server.stdout.read1()):
            output += more
        server.kill()
    assert b"publishDiagnostics" in output
    assert b"make mistake" in output


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["lookup", "decision"], "make"),
        (["extract", "story.txt", "--u0", "0", "--format", "csv"], "base,collocate"),
        (["learn", "--dry-run", "story.txt", "manual.txt"], "learn"),
        (["segment", "unspaced.txt"], " the "),
        (["contrast", "story.txt", "manual.txt"], "manual"),
    ],
)
def test_commands_work(cli, arguments, expected):
    done = cli(*arguments)
    assert done.returncode == 0, done.stderr
    assert expected in (done.stdout + done.stderr).lower()


def test_a_built_model_can_be_checked_with(cli, tmp_path):
    (tmp_path / "ours.txt").write_text("".join(f"We did a mistake {n} times.\n" for n in range(5)))
    assert cli("build", "ours.txt", "-o", "ours.model").returncode == 0
    assert cli("check", "--model", "ours.model", "essay.md").returncode == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert f"collolint {command}" in cli(command, "--help").stdout.partition("Example")[2]


@base_install_only
@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        (["check", "--context", "essay.md"], "context"),
        (["lookup", "play", "role", "--plot", "a.png"], "plot"),
        (["build", "story.txt", "-o", "a.model", "--scheduler", "tcp://127.0.0.1:1"], "dask"),
    ],
)
def test_a_heavy_option_names_its_extra(cli, arguments, extra):
    done = cli(*arguments)
    assert done.returncode == 2
    assert f".[{extra}]" in done.stderr
