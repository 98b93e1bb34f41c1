"""Long, correct prose: a new false alarm shows as a diff. UPDATE_SNAPSHOTS=1 accepts it."""

import os
from pathlib import Path

FOLDER = Path(__file__).parent


def test_false_alarms_are_those_of_the_snapshot(cli):
    done = cli("check", "--format", "concise", "--exit-zero", "prose", cwd=FOLDER)
    snapshot = FOLDER / "false-alarms.snapshot"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(done.stdout, encoding="utf-8")
    assert done.returncode == 0
    assert done.stdout == snapshot.read_text(encoding="utf-8")
