import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collolint.errors import CollolintError
from collolint.settings import Settings
from collolint_cli.check.fixing import plan_fix, without_conflicts
from collolint_cli.check.results import Runner
from collolint_cli.check.sources import Source

ESSAY = "“Café” is a word.\r\n\r\nWe did a mistake in the report.\nIt’s late.\r"
FIXED = ESSAY.replace("did", "made")


def test_every_other_byte_stays(cli, write, notebook):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
    files = {encoding: write(f"{encoding}.txt", ESSAY.encode(encoding)) for encoding in encodings}
    before = notebook.read_bytes()
    done = cli("check", "--fix", "--unsafe-fixes")
    assert (done.returncode, done.stdout) == (0, "Fixed 6. No findings left in 6 files.\n")
    assert all(file.read_bytes() == FIXED.encode(encoding) for encoding, file in files.items())
    assert notebook.read_bytes() == before.replace(b"We did", b"We made")


def test_links_permissions_and_clean_files_stay(cli, write, tmp_path):
    target, clean = write("real/essay.md", ESSAY), write("clean.md", FIXED)
    target.chmod(0o751)
    (tmp_path / "link.md").symlink_to(target)
    untouched = clean.stat().st_ino, clean.stat().st_mtime_ns
    cli("check", "--unsafe-fixes", "link.md", "clean.md")
    assert (tmp_path / "link.md").is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (FIXED.encode(), 0o751)
    assert (clean.stat().st_ino, clean.stat().st_mtime_ns) == untouched


def test_fix_applies_just_the_fixable_findings(findings, write):
    file = write(
        "essay.txt",
        "We did a mistake. There was strong rain. I must make my homework. It depends of you. "
        "She made a photo. He said a lie. We had a big rain. They did a decision.",
    )
    text, before = file.read_text(), findings()
    for found in reversed([found for found in before if found["fixable"]]):
        for edit in sorted(found["fixes"][0], key=lambda edit: -edit["column"]):
            text = text[: edit["column"] - 1] + edit["text"] + text[edit["end_column"] - 1 :]
    left = findings("--fix")
    assert any(found["fixable"] for found in before)
    assert file.read_text() == text
    assert left == findings()


def test_the_diff_is_a_patch_and_changes_nothing(cli, write, tmp_path, notebook):
    error = "We did a mistake in the report."
    text = f"\ufeff{error}\r\n" + "\nFine.\n" * 9 + f"\n{error}\n{error}\n\n{error}"
    files = [write("my essay.md", text), write("a\nb.md"), notebook]
    before = [file.read_bytes() for file in files]
    done = cli("check", "--diff", "--unsafe-fixes", encoding=None)
    assert (done.returncode, [file.read_bytes() for file in files]) == (1, before)
    subprocess.run(["git", "apply", "-p0"], input=done.stdout, cwd=tmp_path, check=True)
    assert [f.read_bytes() for f in files] == [b.replace(b"We did", b"We made") for b in before]


def test_the_diff_of_utf16_is_readable(cli, write):
    write("essay.txt", ESSAY.encode("utf-16"))
    assert "+We made a mistake in the report.\n" in cli("check", "--diff", "--unsafe-fixes").stdout


@pytest.mark.parametrize(
    ("given_text", "output", "status"),
    [(ESSAY, FIXED, 0), (FIXED, FIXED, 0), ("\0\1\2", "\0\1\2", 2)],
)
def test_standard_input_goes_to_standard_output(cli, given_text, output, status):
    done = cli("check", "--unsafe-fixes", "-", input=given_text.encode(), encoding=None)
    assert (done.returncode, done.stdout) == (status, output.encode())


def test_a_file_that_changed_meanwhile_is_left_alone(write):
    file = write("essay.md")
    (result,) = Runner(False, pytest.fail).check([Source(Path(file), Settings())])
    file.write_text("Typed just now.")
    with pytest.raises(CollolintError, match="changed while it was checked"):
        plan_fix(result, is_unsafe=True)


@given(st.lists(st.tuples(st.integers(1, 20), st.integers(1, 5), st.floats(0, 1)), min_size=1))
def test_chosen_fixes_never_overlap_and_include_the_surest(spans):
    alerts = [
        {
            "part": 0,
            "confidence": confidence,
            "fixes": [[{"line": 1, "end_line": 1, "column": start, "end_column": start + length}]],
        }
        for start, length, confidence in sorted(spans)
    ]
    chosen = without_conflicts(alerts)
    edits = [alert["fixes"][0][0] for alert in chosen]
    assert all(left["end_column"] <= right["column"] for left, right in pairwise(edits))
    assert max(a["confidence"] for a in chosen) == max(a["confidence"] for a in alerts)
