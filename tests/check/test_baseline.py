import json
import shutil
from pathlib import Path

import pytest

ERROR = "We did a mistake in the report.\n"
FILE = "collolint-baseline.json"


def recorded(folder):
    files = json.loads((folder / FILE).read_text())["files"]
    return {name: len(entries) for name, entries in files.items()}


def test_only_new_findings_are_reported_after_edits(cli, findings, write, tmp_path):
    write("docs/a.md")
    assert cli("check", "--write-baseline").returncode == 0
    write("docs/a.md", "# New\n\nA new sentence. We did a *mistake*\nin the report.\n")
    assert findings("--baseline", f"../{FILE}", cwd=tmp_path / "docs") == []
    write("docs/a.md", f"{ERROR}\n{ERROR}"), write("docs/b.md")
    new = [(found["path"], found["line"]) for found in findings("--baseline", FILE)]
    assert new == [("docs/a.md", 3), ("docs/b.md", 1)]


def test_a_renamed_file_keeps_its_entries(cli, findings, write, tmp_path):
    file = write("a.md")
    cli("check", "--write-baseline")
    file.rename(tmp_path / "b.md")
    assert findings("--baseline", FILE) == []


def test_writing_drops_what_is_gone_and_keeps_what_it_did_not_see(cli, write, tmp_path):
    for name in ("a/fixed.md", "a/excluded.md", "a/unreadable.md", "b/deleted.md", "b/unseen.md"):
        write(name)
    cli("check", "--write-baseline")
    write("a/fixed.md", "Fine."), write("a/unreadable.md", b"\0\1\2"), write("a/new.md", ERROR * 2)
    write("collolint.toml", 'exclude = ["excluded.md"]')
    (tmp_path / "b/deleted.md").unlink()
    assert cli("check", "--write-baseline", "--baseline", FILE, "a").returncode == 2
    assert recorded(tmp_path) == {"a/new.md": 2, "a/unreadable.md": 1, "b/unseen.md": 1}


def test_fixing_leaves_recorded_findings(cli, write):
    old = write("old.md")
    cli("check", "--write-baseline")
    new = write("new.md")
    assert cli("check", "--baseline", FILE, "--unsafe-fixes").returncode == 0
    assert (old.read_text(), new.read_text()) == (ERROR, ERROR.replace("did", "made"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("My essay.", "not a collolint baseline"),
        ('{"collolint_baseline": 1,\n<<<<<<< HEAD', "damaged (line 2)"),
        ('{"collolint_baseline": 1, "files": {"a.md": [1]}}', "damaged"),
        ('{"collolint_baseline": 2}', "has format 2, and this release reads 1"),
    ],
)
def test_another_file_is_never_overwritten(cli, write, content, cause):
    file = write(FILE, content)
    done = cli("check", "--write-baseline")
    assert cause in done.stderr
    assert (done.returncode, file.read_text()) == (2, content)


def test_the_baseline_of_format_1_still_hides_its_findings(findings, tmp_path):
    """Never write this fixture again: users' baselines look like it."""
    shutil.copytree(Path(__file__).parent / "fixtures/baseline-1", tmp_path, dirs_exist_ok=True)
    assert len(findings()) == recorded(tmp_path)["essay.md"] == 4
    assert findings("--baseline", FILE) == []
