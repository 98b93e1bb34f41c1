import json
import os
import resource
import signal
import subprocess
import sys

import pytest

from collolint.learned import Learned

FILE = "collolint-learned.toml"
OLD = b'version = 1\n\n[terms]\n"old term" = { count = 3 }\n'
PAGES = [
    "Open a pull request when the tests pass. We cut a release every month.",
    "Each pull request needs two reviews. The maintainers cut a release on Friday.",
    "Small pull requests are easier to read. Before you cut a release, update the notes.",
    "Describe your pull request in one line. Nobody should cut a release during the holidays.",
    "Someone will merge the pull request. They will cut the release after the vote.",
]


@pytest.fixture
def project(tmp_path):
    def write(added=""):
        (tmp_path / "docs").mkdir(exist_ok=True)
        for number, page in enumerate(PAGES):
            (tmp_path / f"docs/{number}.md").write_text(f"{page}\n\n{added}\n")

    write()
    return write


def texts(folder):
    learned = Learned.load(folder / FILE)
    return {e.text for entries in (learned.terms, *learned.pairs.values()) for e in entries}


def flagged(cli, *arguments):
    result = cli("check", "--format", "json", *arguments)
    return [finding["text"] for finding in json.loads(result.stdout)]


def test_terms_and_pairs_are_learned_printed_and_looked_up(cli, project, tmp_path):
    result = cli("learn")
    assert texts(tmp_path) == {"pull request", "cut a release"}
    assert "pull request" in result.stdout
    assert "cut a release" in result.stdout
    assert "cut a release" in cli("lookup", "release").stdout


def test_learning_again_changes_nothing(cli, project, tmp_path):
    cli("learn")
    first = (tmp_path / FILE).read_bytes()
    assert cli("learn").returncode == 0
    assert (tmp_path / FILE).read_bytes() == first


def test_habits_are_no_longer_flagged(cli, project):
    project(
        "Zebrafish carry mutations to this gene. The field order is fixed. The view registers an"
        " instance. You can tell the view what to show. It is a strong hit. This is deeply"
        " conserved. Then do a migration. These are chemical marks. We do a query. The value is"
        " assigned onto the instance. You get a shortcut. We sustain the conclusion."
    )
    before = flagged(cli, "--sensitivity", "high")
    cli("learn")
    assert len(flagged(cli, "--sensitivity", "high")) < len(before)


@pytest.mark.parametrize(
    ("sentence", "word", "reported"),
    [
        ("I did a mistake in the last version.", "did", '"do mistake", 5 times in 5 files'),
        ("We had strong rain all day.", "strong", '"strong rain", 5 times in 5 files'),
        ("The result depends of the size.", "of", "depend of"),
    ],
)
def test_a_mistake_in_five_files_is_reported_and_still_flagged(
    cli, project, sentence, word, reported
):
    project(sentence)
    assert reported in cli("learn").stdout.partition("Not learned")[2]
    assert flagged(cli).count(word) == 5


def test_one_file_or_its_copies_are_no_evidence(cli, project, tmp_path):
    for name in ("a.md", "b.md", "c.md"):
        (tmp_path / name).write_text("We bake an image. They bake an image. I bake an image.")
    cli("learn")
    assert texts(tmp_path) == {"pull request", "cut a release"}


def test_a_word_with_partners_of_its_own_is_learned(cli, project, tmp_path):
    verbs = ["mount", "hydrate", "paint", "freeze", "nest", "wrap", "spawn", "dock", "pin", "drain"]
    for number, (one, other) in enumerate(zip(verbs, reversed(verbs), strict=True)):
        (tmp_path / f"{number}.md").write_text(f"You can {one} the widget. We {other} a widget.")
    cli("learn")
    assert [entry.text for entry in Learned.load(tmp_path / FILE).words] == ["widget"]


def test_it_reads_what_check_reads_and_writes_in_the_root(cli, project, tmp_path):
    project("```\nWe bake an image.\n```")
    (tmp_path / "collolint.toml").write_text('exclude = ["docs/old"]')
    (tmp_path / "docs/old").mkdir()
    for number in range(4):
        (tmp_path / f"docs/old/{number}.md").write_text(f"We bake an image on day {number}.")
    (tmp_path / "docs/broken.txt").write_bytes(b"\x00\x01\x02\x00\xff")
    result = cli("learn", cwd=tmp_path / "docs")
    assert "skipped broken.txt: binary" in result.stderr
    assert texts(tmp_path) == {"pull request", "cut a release"}


def test_a_dry_run_writes_nothing(cli, project, tmp_path):
    assert "pull request" in cli("learn", "--dry-run").stdout
    assert not (tmp_path / FILE).exists()


def test_a_damaged_file_is_written_anew(cli, project, tmp_path):
    (tmp_path / FILE).write_text("<<<<<<< HEAD")
    assert "`collolint learn` writes it anew" in cli("check").stderr
    cli("learn")
    assert "pull request" in texts(tmp_path)


def test_a_link_out_of_the_project_is_left_alone(cli, project, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "notes"
    outside.write_bytes(OLD)
    (tmp_path / FILE).symlink_to(outside)
    assert "a link out of the project" in cli("learn").stderr
    assert outside.read_bytes() == OLD


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        (["empty"], "no prose"),
        (["docs/0.md", "docs/1.md"], "too little text to learn from: 27 of"),
        (["all.txt"], "at least 2 different files"),
        (["docs", "missing.md"], "missing.md: cannot read"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(cli, project, tmp_path, paths, cause):
    (tmp_path / "empty").mkdir()
    (tmp_path / "all.txt").write_text(" ".join(PAGES))
    (tmp_path / FILE).write_bytes(OLD)
    result = cli("learn", *paths)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert (tmp_path / FILE).read_bytes() == OLD


def test_a_full_disk_loses_nothing(cli, project, tmp_path):
    (tmp_path / FILE).write_bytes(OLD)
    result = cli("learn", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)))
    assert result.returncode == 2
    assert result.stderr == f"collolint: {FILE}: cannot write: File too large\n"
    assert (tmp_path / FILE).read_bytes() == OLD
    assert {path.name for path in tmp_path.iterdir()} == {"docs", FILE}


def test_a_read_only_folder_loses_nothing(project, tmp_path):
    (tmp_path / FILE).write_bytes(OLD)
    tmp_path.chmod(0o555)
    # Root may write anywhere, unless it gives that right up.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.geteuid() == 0)
    command = [*prefix, "collolint", "learn"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert result.stderr == f"collolint: {FILE}: cannot write: Permission denied\n"
    assert (tmp_path / FILE).read_bytes() == OLD


def test_a_kill_in_the_middle_of_writing_loses_nothing(cli, project, tmp_path):
    (tmp_path / FILE).write_bytes(OLD)
    # With this signal's default action, the kernel kills the process 40 bytes into the file.
    program = (
        "import resource, signal; from collolint_cli.main import main;"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)); main()"
    )
    killed = subprocess.run([sys.executable, "-Bc", program, "learn"], cwd=tmp_path, check=False)
    assert killed.returncode == -signal.SIGXFSZ
    assert (tmp_path / FILE).read_bytes() == OLD
    assert cli("learn").returncode == 0
    assert "pull request" in texts(tmp_path)
