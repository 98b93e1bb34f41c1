import pickle
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import diskcache

from collolint.cache import Cache


def execute(folder, statement, *values):
    with closing(sqlite3.connect(folder / "cache.db", isolation_level=None)) as database:
        database.execute(statement, values)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_values_come_back_in_another_instance(tmp_path):
    Cache(tmp_path).update({"a": [], "b": {"é": "x" * 100_000}})
    cache = Cache(tmp_path)
    assert [cache.get(key) for key in "abc"] == [[], {"é": "x" * 100_000}, None]


def test_a_pickle_is_never_loaded(tmp_path):
    Cache(tmp_path).set("a", 1)
    payload = pickle.dumps(Touch(tmp_path / "loaded"))
    execute(tmp_path, "UPDATE Cache SET mode = ?, value = ?", diskcache.core.MODE_PICKLE, payload)
    assert Cache(tmp_path).get("a") is None
    assert not (tmp_path / "loaded").exists()


def test_a_value_under_another_key_is_refused(tmp_path):
    Cache(tmp_path).set("a", 1)
    execute(tmp_path, "UPDATE Cache SET key = 'b'")
    assert Cache(tmp_path).get("b") is None


def test_a_ruined_cache_works_again_on_the_next_run(tmp_path):
    (tmp_path / "cache.db").write_bytes(b"not a database" * 100)
    assert Cache(tmp_path).get("a") is None
    Cache(tmp_path).set("a", 1)
    assert Cache(tmp_path).get("a") == 1


def test_damage_anywhere_gives_the_right_value_or_none(tmp_path):
    values = {f"key {number}": [number] * 50 for number in range(50)}
    cache = Cache(tmp_path / "whole")
    cache.update(values)
    execute(tmp_path / "whole", "SELECT 1")
    whole, chance, lost = (tmp_path / "whole/cache.db").read_bytes(), random.Random(0), 0
    for trial in range(60):
        data, folder = bytearray(whole), tmp_path / str(trial)
        for _ in range(20):
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        folder.mkdir()
        (folder / "cache.db").write_bytes(data)
        damaged = Cache(folder)
        found = {key: damaged.get(key) for key in values}
        damaged.set("new", 1)
        assert all(value in (None, values[key]) for key, value in found.items())
        lost += None in found.values()
        shutil.rmtree(folder, ignore_errors=True)
    assert lost
