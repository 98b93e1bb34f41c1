"""Pair counts by the lexicon's word ids, added up over the bundled model and the user's."""

from collections.abc import Sequence

import numpy as np

from collolint.analysis.lexicon import Lexicon
from collolint.analysis.pairs import Relation
from collolint.arrays import Ints
from collolint.model.pairs import Counts, PairModel


class Evidence:
    def __init__(self, models: Sequence[PairModel], lexicon: Lexicon) -> None:
        self.models = models
        self._ids = []
        for model in models:
            ids = np.zeros(len(lexicon.words), int)
            ids[lexicon.words.sorted_ids] = model.words.ids_of_keys(lexicon.words.sorted_keys)
            self._ids.append(ids)
        self.totals = np.array(
            [sum(model.metadata["pairs"][r.label] for model in models) for r in Relation]
        )

    def counts(self, relation: Ints, first: Ints, second: Ints, link: Ints) -> Counts:
        # Text repeats its pairs, and sorted keys are also much faster to look up.
        keys = (((relation << 20 | first) << 6 | link) << 20) | second
        keys, which = np.unique(keys, return_inverse=True)
        found = np.zeros((3, len(keys)), int)
        bounds = keys.searchsorted(np.arange(len(Relation) + 1) << 46).tolist()
        for kind, start, end in zip(Relation, bounds, bounds[1:], strict=False):
            if start == end:
                continue
            part = keys[start:end]
            first, link, second = part >> 26 & 2**20 - 1, part >> 20 & 2**6 - 1, part & 2**20 - 1
            for model, ids in zip(self.models, self._ids, strict=True):
                found[:, start:end] += model.counts(kind, ids[first], ids[second], link)
        return Counts(*found[:, which])
