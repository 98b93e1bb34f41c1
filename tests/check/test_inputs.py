import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint.formats.mask import BREAK
from collolint_cli.check.parallel import split_between_blocks

ERROR = "We did a mistake in the report.\n"


def test_standard_input_takes_format_and_settings_from_its_name(findings, write):
    write("lax/collolint.toml", 'accept = ["do a mistake"]')
    text = f"```\n{ERROR}```\n\n{ERROR}"
    (found,) = findings("--stdin-filename", "new/a.md", input=text)
    assert (found["path"], found["line"]) == ("new/a.md", 5)
    assert findings("-", "--stdin-filename", "lax/a.md", input=text) == []
    assert [found["path"] for found in findings("-", input=ERROR)] == ["-"]


def test_each_file_follows_its_nearest_settings(findings, write):
    write("a.md"), write("b/a.md"), write("b/c/a.md")
    write("b/pyproject.toml", '[tool.collolint]\nskip_relations = ["verb-object"]')
    assert [found["path"] for found in findings()] == ["a.md"]


def test_unreadable_files_are_named_and_the_rest_is_checked(unprivileged_cli, write, tmp_path):
    write("good.md"), write("binary.txt", b"\x89PNG\0\0\0\0"), write("broken.ipynb", "{")
    write("closed.md").chmod(0)
    write("shut/a.md").parent.chmod(0)
    os.truncate(write("huge.md"), 10**10)
    (tmp_path / "dangling.md").symlink_to("nowhere")
    done = unprivileged_cli("check", "--format", "json", ".", "absent.md")
    (tmp_path / "shut").chmod(0o700)
    assert sorted(line.split(": ")[1] for line in done.stderr.splitlines()) == [
        *("absent.md", "binary.txt", "broken.ipynb", "closed.md", "dangling.md", "huge.md", "shut")
    ]
    assert [found["path"] for found in json.loads(done.stdout)] == ["good.md"]
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.md"], "absent.md: cannot read: No such file"),
        (["--model", "a.md"], "a.md: not a collolint model"),
        (["--model", "absent.model"], "absent.model: cannot read the model"),
        (["--baseline", "absent.json"], "absent.json: there is no such baseline"),
    ],
)
def test_bad_input_gets_one_line(cli, write, arguments, cause):
    write("a.md"), write("b.md")
    done = cli("check", *arguments)
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert (done.returncode, done.stdout) == (2, "")


def test_many_cores_find_what_one_does(findings, write):
    filler = "The cat sat on the mat, and the dog slept by the door.\n\n"
    write("large.md", (filler * 60 + ERROR + "\n") * 60)
    for number in range(20):
        write(f"small/{number}.md", filler * number + ERROR)
    spread = findings("--no-cache")
    assert [f["line"] for f in spread if f["path"] == "large.md"] == [*range(121, 122 * 60, 122)]
    assert len(spread) == 80
    if sys.platform == "linux":
        core = {min(os.sched_getaffinity(0))}
        assert findings("--no-cache", preexec_fn=lambda: os.sched_setaffinity(0, core)) == spread


@given(st.text(f"ab {BREAK}"), st.integers(1, 9))
def test_pieces_make_up_the_text_and_end_with_a_block(mask, size):
    pieces = list(split_between_blocks(mask, size))
    assert "".join(piece for _, piece in pieces) == mask
    assert all(mask.startswith(piece, offset) for offset, piece in pieces)
    assert all(piece.endswith(BREAK) for _, piece in pieces[:-1])


def test_a_short_check_imports_nothing_heavy(cli, write):
    write("a.md")
    log = cli("check", "a.md", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"rich", "pathspec", "multiprocessing", "pygls", "collolint_extractor"}


def test_completion_in_bash(tmp_path):
    script = """
        eval "$(_COLLOLINT_COMPLETE=bash_source collolint)"
        COMP_WORDS=(collolint check --format s) COMP_CWORD=3
        _collolint_completion collolint
        echo "${COMPREPLY[@]}"
    """
    assert subprocess.check_output(["bash", "-c", script], text=True) == "sarif\n"
