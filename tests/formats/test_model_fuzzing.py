"""What fuzzing the model reader found: a sealed file whose arrays do not fit one another."""

import numpy as np
import pytest

from collolint.errors import ModelError
from collolint.model.arrayfile import open_arrays, write_arrays
from collolint.model.pairs import KIND, PairModel

TABLE = "adjective-noun"
DAMAGE = {
    "a histogram of another width": (f"{TABLE}.pairs.large_histograms", lambda a: a[:, :1]),
    "a histogram that is not there": (f"{TABLE}.pairs.histogram_ids", lambda a: a + 99),
    "a short margin": (f"{TABLE}.firsts.means", lambda a: a[:0]),
    "a word that is not there": (f"{TABLE}.seconds.keys", lambda a: a.astype(np.int64) + 10**6),
    "ids that are fractions": ("words.offsets", lambda a: a.astype(np.float32)),
}


def test_arrays_that_do_not_fit_are_refused(cli, tmp_path):
    (tmp_path / "corpus.txt").write_text("We made a big mistake in the heavy rain.\n" * 30)
    cli("build", "corpus.txt", "-o", "sound.model")
    with open_arrays(tmp_path / "sound.model", KIND) as sound:
        arrays, metadata = sound.arrays, sound.metadata
    for damage, (name, change) in DAMAGE.items():
        write_arrays(tmp_path / damage, KIND, arrays | {name: change(arrays[name])}, metadata)
        with pytest.raises(ModelError, match="damaged"):
            PairModel.load(tmp_path / damage)
