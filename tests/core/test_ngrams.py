import numpy as np
import pytest

from collolint.model.ngrams import LEVEL_STEP, Ngrams, ngram_keys
from collolint_extractor.training.ngrams import xor_filter


@pytest.mark.parametrize("seed", range(3))
def test_the_table_returns_each_level_and_hardly_ever_invents_one(seed):
    random = np.random.default_rng(seed)
    stored, absent = np.unique(random.integers(60_000, size=(40_000, 3)), axis=0).reshape(2, -1, 3)
    levels = random.integers(1, 32, len(stored)).astype(np.uint16)
    table = Ngrams(np.zeros(0), xor_filter(ngram_keys(*stored.T), levels), stop=0, checksum=0)
    assert (table.log_frequency(*stored.T) == levels * LEVEL_STEP).all()
    assert np.mean(table.log_frequency(*absent.T) > 0) < 0.002
