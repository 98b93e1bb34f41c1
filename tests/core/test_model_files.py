import os

import numpy as np
import pytest

from collolint.atomic import replacing
from collolint.errors import CollolintError, ModelError
from collolint.model.arrayfile import open_arrays, write_arrays
from collolint.model.bundle import bundle_folder


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "a.model"
    arrays = {
        "table": np.arange(600, dtype=np.uint16).reshape(3, -1),
        "none": np.zeros((0, 4), "f"),
    }
    write_arrays(path, "test", arrays, {"floor": 2})
    return path


def test_arrays_come_back_read_only(model):
    with open_arrays(model, "test") as file:
        assert file.metadata == {"floor": 2}
        assert file.arrays["table"][2, -1] == 599
        assert file.arrays["none"].shape == (0, 4)
        assert not file.arrays["table"].flags.writeable


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a collolint model"),
        (lambda data: b"PK\3\4" + data, "not a collolint model"),
        (lambda data: data[:12], "truncated"),
        (lambda data: data[:-100], "truncated"),
        (lambda data: data[:8] + b"\x09" + data[9:], "has format 9"),
        (lambda data: data[:-500] + b"\xff" + data[-499:], "wrong checksum"),
        (lambda data: data + b"\n", "wrong checksum"),
    ],
)
def test_a_damaged_model_is_refused_with_its_cause(model, damage, cause):
    model.write_bytes(damage(model.read_bytes()))
    with pytest.raises(ModelError, match=cause), open_arrays(model, "test"):
        pass


def test_no_damaged_byte_of_the_preamble_goes_unnoticed(model):
    data = model.read_bytes()
    for place in range(32):
        model.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        with pytest.raises(ModelError), open_arrays(model, "test"):
            pass


def test_a_model_of_another_kind_is_refused(model):
    with pytest.raises(ModelError, match="holds 'test'"), open_arrays(model, "pairs"):
        pass


def test_a_failed_write_leaves_the_old_file_and_no_draft(model):
    before = model.read_bytes()
    with pytest.raises(CollolintError, match="No space"), replacing(model) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert model.read_bytes() == before
    assert list(model.parent.iterdir()) == [model]


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)() != 0, reason="only root changes owners")
def test_a_replaced_file_keeps_its_owner(model):
    os.chown(model, 1234, 5678)
    with replacing(model) as file:
        file.write(b"new")
    assert (model.stat().st_uid, model.stat().st_gid) == (1234, 5678)


def test_the_bundled_model_is_within_its_size():
    assert sum(path.stat().st_size for path in bundle_folder().iterdir()) <= 40_000_000
