"""A build that is killed, or cannot write, loses nothing."""

import os
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from distributed import Client, LocalCluster

from collolint.errors import CollolintError
from collolint_extractor import Resources, build_model, sharding

pytestmark = pytest.mark.usefixtures("small_shards")
OLD = b"an older model"
KILLED_BUILD = """
import os, sys
from collolint_extractor import Resources, build_model, sharding

corpus, output, fatal_stage, repeats = sys.argv[1:]
seen = []

def die(stage, share):
    seen.extend([stage] * stage.startswith(fatal_stage))
    if len(seen) == int(repeats):
        os.kill(os.getpid(), 9)

sharding.SHARD_CHARACTERS = 1000
build_model(corpus, output, resources=Resources(jobs=2, progress=die))
"""


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.model").write_bytes(OLD)
    return tmp_path / "out/a.model"


@pytest.fixture(scope="module")
def undisturbed(corpus, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sharding, "SHARD_CHARACTERS", 1000)
        path = tmp_path_factory.mktemp("undisturbed") / "a.model"
        return build_model(corpus, path, resources=Resources(jobs=1)).path.read_bytes()


def kill_build(corpus, output, stage, repeats):
    command = [sys.executable, "-c", KILLED_BUILD, corpus, output, stage, str(repeats)]
    # The pipe closes only when every worker has ended.
    result = subprocess.run(command, stdout=subprocess.PIPE, timeout=120, check=False)
    assert result.returncode == -signal.SIGKILL
    assert output.read_bytes() == OLD


@pytest.mark.parametrize(("stage", "finished"), [("Counted", 5), ("Merging", 12)])
def test_a_killed_build_resumes(corpus, output, undisturbed, stage, finished):
    kill_build(corpus, output, stage, 5)
    built = build_model(corpus, output, resources=Resources(jobs=1))
    assert (built.resumed_shards, built.shards) == (finished, 12)
    assert output.read_bytes() == undisturbed
    assert list(output.parent.iterdir()) == [output]


def interrupt_merge(corpus, output):
    def interrupt(stage, share):
        if stage.startswith("Merging"):
            raise KeyboardInterrupt

    notes = []
    with pytest.raises(KeyboardInterrupt):
        build_model(
            corpus, output, resources=Resources(jobs=1, progress=interrupt, warn=notes.append)
        )
    assert "will resume" in notes[0]


def test_a_damaged_shard_is_counted_again(corpus, output, undisturbed):
    interrupt_merge(corpus, output)
    shard = next(output.parent.glob(".*/*.shard"))
    shard.write_bytes(shard.read_bytes()[:-100] + b"\xff" * 100)
    assert build_model(corpus, output, resources=Resources(jobs=1)).resumed_shards == 11
    assert output.read_bytes() == undisturbed


def test_a_changed_file_is_counted_again(corpus, output, undisturbed, tmp_path):
    changed = shutil.copytree(corpus, tmp_path / "changed")
    (changed / "03.txt").write_text("They cut a release.\n" * 100)
    interrupt_merge(changed, output)
    assert build_model(corpus, output, resources=Resources(jobs=1)).resumed_shards == 11
    assert output.read_bytes() == undisturbed


@pytest.mark.parametrize("stage", ["Counted", "Merging", "Finding"])
def test_a_full_disk_loses_nothing(corpus, output, undisturbed, stage):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_disk(current, share):
        if current.startswith(stage):
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))

    resources = Resources("1.1MB", jobs=1, progress=fill_disk, warn=lambda note: None)
    try:
        with pytest.raises(CollolintError, match="cannot write: File too large"):
            build_model(corpus, output, resources=resources)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert output.read_bytes() == OLD
    assert build_model(corpus, output, resources=Resources(jobs=1)).resumed_shards
    assert output.read_bytes() == undisturbed
    assert list(output.parent.iterdir()) == [output]


def test_a_read_only_folder_is_refused(corpus, output):
    # Root may write anywhere, unless it gives that right up.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.geteuid() == 0)
    output.parent.chmod(0o555)
    command = [*prefix, "collolint", "build", corpus, "-o", output]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert result.stderr == f"collolint: {output}: cannot write: the folder is read-only\n"
    assert output.read_bytes() == OLD


def test_a_dask_cluster_gives_the_same_bytes_though_a_worker_is_killed(corpus, output, undisturbed):
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        address = cluster.scheduler_address
        build_model(corpus, output, resources=Resources(scheduler=address))
        assert output.read_bytes() == undisturbed
        assert cluster.scheduler.n_tasks >= 12

        victim, stages = psutil.Process(min(client.run(os.getpid).values())), []

        def kill_worker(stage, share):
            stages.append(stage)
            if len(stages) == 3:
                victim.kill()

        output.unlink()
        build_model(corpus, output, resources=Resources(scheduler=address, progress=kill_worker))
        assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
        assert output.read_bytes() == undisturbed
