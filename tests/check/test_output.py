import json
import os
import pty
import subprocess
from pathlib import Path

import jsonschema
import pytest

AWKWARD_NAME = "a,b: 100%\n::error::\x1b[2J é.md"


def test_text_underlines_the_word_under_wide_characters(cli, write):
    write("essay.md", "# Title\n\n你好.\tWe did a mistake in the report.\n")
    done = cli("check", "essay.md")
    heading, line, underline, _, total = done.stdout.splitlines()
    assert heading.startswith("essay.md:3:8: ")
    assert line == "  3 | 你好. We did a mistake in the report."
    assert underline.startswith("    |          ^^^ made")
    assert total.startswith("1 finding in 1 file.")
    assert (done.returncode, done.stderr) == (1, "")


def test_a_long_line_is_cut_around_the_word(cli, write):
    filler = "The cat sat on the mat. " * 200
    write("essay.txt", f"{filler}We did a mistake in the report. {filler}")
    _, line, underline, *_ = cli("check").stdout.splitlines()
    assert len(line) < 150
    assert line[underline.index("^") :].startswith("did a mistake")


def test_exit_status(cli, write):
    write("bad.md"), write("good.md", "We made a mistake in the report.\n")
    clean = cli("check", "good.md")
    assert (clean.returncode, clean.stdout) == (0, "No findings in 1 file.\n")
    assert cli("check", "--exit-zero", "bad.md").returncode == 0
    assert cli("check", "--exit-zero", "absent.md").returncode == 2


def test_json(findings, write, notebook):
    write("essay.md", "Hello.\r\n\r\n😀 We did a mistake in the report.\r\n")
    in_essay, in_notebook = findings()
    span = {"line": 3, "column": 6, "end_line": 3, "end_column": 9}
    expected = {"path": "essay.md", "text": "did", "partner": "mistake", "relation": "verb-object"}
    assert in_essay.items() >= (span | expected).items()
    assert (in_essay["suggestions"][0], in_essay["fixes"][0]) == ("made", [span | {"text": "made"}])
    assert 0 < in_essay["confidence"] <= 1
    assert "cell" not in in_essay
    assert (in_notebook["cell"], in_notebook["line"], in_notebook["column"]) == (2, 3, 4)


def test_concise_keeps_a_finding_on_one_line(cli, write, notebook):
    write(AWKWARD_NAME)
    first, second = cli("check", "--format", "concise").stdout.splitlines()
    assert first.startswith("a,b: 100% ::error:: [2J é.md:1:4: ")
    assert second.startswith("notes.ipynb:cell 2:3:4: ")


def test_github_escapes_the_users_text(cli, write, notebook):
    write(AWKWARD_NAME)
    first, second = cli("check", "--format", "github").stdout.splitlines()
    assert first.startswith(
        "::warning file=a%2Cb%3A 100%25%0A%3A%3Aerror%3A%3A [2J é.md,"
        "line=1,endLine=1,col=4,endColumn=7,title=collolint (verb-object)::"
    )
    assert second.startswith("::warning file=notes.ipynb,title=collolint (verb-object)::Cell 2,")


@pytest.fixture
def sarif(cli, write, notebook):
    write("my essay #1.md"), write("binary.txt", b"\x89PNG\0\0\0\0")
    return json.loads(cli("check", "--format", "sarif").stdout)


def test_sarif_places_findings_and_names_failures(sarif):
    (run,) = sarif["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20essay%20%231.md"},
        "region": {"startLine": 1, "startColumn": 4, "endLine": 1, "endColumn": 7},
    }
    assert "fixes" not in run["results"][1]
    assert not run["invocations"][0]["executionSuccessful"]
    assert "binary.txt" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names no schema file")
def test_sarif_follows_its_schema(sarif):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    jsonschema.validate(sarif, schema, format_checker=jsonschema.FormatChecker())
    sarif["runs"][0]["results"][0]["level"] = "unheard of"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(sarif, schema)


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(cli, write, no_color, is_coloured):
    write("essay.md")
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    cli("check", stdout=terminal, capture_output=False, env=environment)
    shown = os.read(screen, 10_000)
    os.close(screen), os.close(terminal)
    assert b"^^^" in shown
    assert (b"\x1b[" in shown) == is_coloured


def test_a_closed_pipe_ends_quietly(cli, write):
    write("essay.md")
    reader, writer = os.pipe()
    os.close(reader)
    done = cli("check", stdout=writer, stderr=subprocess.PIPE, capture_output=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_a_narrow_console_and_an_undecodable_name(cli, write):
    write(os.fsdecode(b"\xff.md"), "你好. We did a mistake in the report.")
    done = cli("check", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (1, "")
    assert "did a mistake" in done.stdout
