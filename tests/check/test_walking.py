import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collolint_cli.check.sources import Inputs


def listed(*names, force_exclude=False):
    problems = []
    inputs = Inputs(list(map(str, names or ["."])), None, force_exclude, {}, ())
    sources = inputs.sources(lambda path, message: problems.append(message))
    return [source.path.as_posix() for source in sources] + problems


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_walk_takes_documents_and_leaves_what_tools_keep(write):
    for name in (
        *("a.md", ".github/b.md", "src/c.py", "logo.png", "~$essay.docx", "._a.md", ".git/d.md"),
        *("node_modules/e.md", "env/pyvenv.cfg", "env/f.md", ".ipynb_checkpoints/g.ipynb"),
    ):
        write(name)
    os.mkfifo("pipe.md")
    assert listed() == [".github/b.md", "a.md", "src/c.py"]


def test_gitignore_holds_from_above_but_not_for_what_is_named(write):
    write(".git/info/exclude", "mine.md")
    write(".gitignore", "\ufeffbuild/\r\n*.txt\r\n[z-a]\r\n")
    write("docs/.gitignore", "!kept.txt")
    for name in ("build/a.md", "docs/b.txt", "docs/kept.txt", "docs/mine.md"):
        write(name)
    assert listed() == listed("docs") == ["docs/kept.txt"]
    assert listed("build", "docs/b.txt") == ["build/a.md", "docs/b.txt"]


def test_exclude_yields_to_a_named_path_unless_forced(write):
    write("collolint.toml", 'exclude = ["old/"]')
    for name in ("a.md", "old/b.md", "data.json"):
        write(name)
    assert listed() == ["a.md"]
    assert listed("old") == listed("old/b.md") == ["old/b.md"]
    assert listed("a.md", "old/b.md", "data.json", force_exclude=True) == ["a.md"]


def test_include_narrows_the_walk_and_can_add_a_kind_of_file(write):
    write("collolint.toml", 'include = ["docs/**", "NEWS"]')
    for name in ("a.md", "NEWS", "docs/b.md", "docs/logo.png"):
        write(name)
    assert listed() == ["NEWS", "docs/b.md"]


def test_bad_settings_cost_only_their_own_folder(write, tmp_path):
    write("a.md"), write("b/c.md"), write("b/collolint.toml", "context = 3")
    assert listed() == ["a.md", f"{tmp_path}/b/collolint.toml: context: 3 is not true or false"]


def test_links_neither_repeat_a_file_nor_lead_outside(write):
    write("project/z.md"), write("outside.md")
    Path("project/a.md").symlink_to("z.md")
    Path("project/out.md").symlink_to("../outside.md")
    Path("project/loop").symlink_to(".")
    assert listed("project", "project/z.md") == ["project/z.md"]
    assert listed("project/out.md") == ["project/out.md"]


FILES = ["a.md", "b.txt", "d/a.md", "d/b.txt", "d/e/a.md", "e/a.md", "e/d/b.txt"]
PATTERNS = ["*", "*/", "*.md", "a.md", "/a.md", "d", "d/", "/d", "d/*", "d/**", "**/e", "e/a.md"]
PATTERNS += ["**", "**/", "d/**/", "d/**/a.md", "/*", "*/a.md", "[ab].md ", "?"]
ignore_files = st.lists(st.sampled_from(PATTERNS + [f"!{p}" for p in PATTERNS]), max_size=4)


@settings(max_examples=100)
@given(outer=ignore_files, inner=ignore_files)
def test_the_walk_agrees_with_git(outer, inner):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in FILES:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).touch()
        (folder / ".gitignore").write_text("\n".join(outer))
        (folder / "d/.gitignore").write_text("\n".join(inner))
        subprocess.run(["git", "init", "-q", "--template=", folder], check=True)
        git = ["git", "-C", folder, "ls-files", "--others", "--exclude-standard"]
        expected = set(subprocess.check_output(git, text=True).split()) & set(FILES)
        assert {path.removeprefix(f"{name}/") for path in listed(folder)} == expected
