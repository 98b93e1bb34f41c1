"""Train the predictor to guess the hidden word of each pair in the corpus."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from collolint.analysis.analyser import Analyser, Analysis
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG, WordClass
from collolint.analysis.tokens import Shape
from collolint.arrays import Array, Ints, find, narrowest
from collolint.judge.predictor import NO_TAG, SLOTS, surroundings
from collolint_extractor.training.networks import descend, fast_arithmetic, half, quantised

VECTORS, WIDTH, HIDDEN = 22_000, 96, 448
VOCABULARY = {
    WordClass.NOUN: 4000,
    WordClass.VERB: 2500,
    WordClass.ADJECTIVE: 2000,
    WordClass.ADVERB: 500,
    WordClass.PREPOSITION: 48,
}
# Writers get verbs and prepositions wrong far more often than nouns.
SHARES = {
    WordClass.NOUN: 0.14,
    WordClass.VERB: 0.36,
    WordClass.ADJECTIVE: 0.17,
    WordClass.ADVERB: 0.07,
    WordClass.PREPOSITION: 0.26,
}
BATCH, STEPS = 2048, 40_000
ANSWER, OWN_TAG, LEMMAS, TAGS = 0, 1, slice(2, 2 + SLOTS), slice(2 + SLOTS, None)


def gaps(analysis: Analysis, analyser: Analyser) -> Ints:
    """Return a row for each known word of a pair: its lemma, its tag and its surroundings."""
    sites = np.unique(np.concatenate([analysis.pairs.first, analysis.pairs.second]))
    sites = sites[(analysis.lemma[sites] > 0) & (analysis.shape[sites] == Shape.LOWER)]
    own = analysis.lemma[sites], analysis.parse.tag[sites]
    rows = np.column_stack([*own, *surroundings(analysis, analyser.lexicon, sites)])
    return rows.astype(np.uint16)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, vocabulary_rows: dict[WordClass, Ints], frequencies: dict[WordClass, Ints]):
        super().__init__()
        self.vocabulary_rows = {k: torch.from_numpy(rows) for k, rows in vocabulary_rows.items()}
        self.vectors = nn.Embedding(VECTORS, WIDTH)
        self.tags = nn.Embedding(NO_TAG + 1, WIDTH)
        self.own_tags = nn.Embedding(NO_TAG, HIDDEN)
        for table in (self.vectors, self.tags, self.own_tags):
            nn.init.normal_(table.weight, std=0.1)
        self.first = nn.ModuleList(nn.Linear(SLOTS * WIDTH, HIDDEN, bias=False) for _ in VOCABULARY)
        self.second = nn.Linear(HIDDEN, HIDDEN)
        self.last = nn.ModuleList(nn.Linear(HIDDEN, WIDTH, bias=False) for _ in VOCABULARY)
        self.biases = nn.ParameterList(
            torch.tensor(np.log(frequencies[k] / frequencies[k].sum())).float() for k in VOCABULARY
        )

    def forward(self, kind: WordClass, batch: Any) -> Any:
        # One look-up serves input and output, so that the table gets one gradient, not two.
        asked = batch[:, LEMMAS].flatten()
        vectors = self.vectors(torch.cat([asked, self.vocabulary_rows[kind]])).bfloat16()
        inputs, words = vectors.split([len(asked), len(vectors) - len(asked)])
        tags = functional.one_hot(batch[:, TAGS].flatten(), NO_TAG + 1).float() @ self.tags.weight
        inputs = (inputs + tags).view(len(batch), -1)
        hidden = self.first[kind - 1](inputs)
        hidden = (hidden + self.own_tags(batch[:, OWN_TAG]).to(hidden.dtype)).relu()
        hidden = hidden + self.second(hidden).relu()
        wanted = self.last[kind - 1](hidden)
        logits = functional.linear(wanted, words.to(wanted.dtype), self.biases[kind - 1])
        with torch.autocast("cpu", enabled=False):
            return functional.nll_loss(logits.log_softmax(1), batch[:, ANSWER]).float()

    def export(self) -> dict[str, Array]:
        arrays = quantised("vectors", self.vectors.weight) | quantised("second", self.second.weight)
        arrays["second_bias"] = half(self.second.bias)
        arrays |= {"tags": half(self.tags.weight), "own_tags": half(self.own_tags.weight)}
        for kind in VOCABULARY:
            arrays |= quantised(f"first{kind:d}", self.first[kind - 1].weight)
            arrays |= quantised(f"last{kind:d}", self.last[kind - 1].weight)
            arrays[f"biases{kind:d}"] = half(self.biases[kind - 1])
        return arrays


def train_predictor(
    files: Sequence[Path], lexicon: Lexicon, steps: int = STEPS
) -> dict[str, Array]:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    rows = np.concatenate([np.load(file) for file in files])
    size, kinds = len(lexicon.words), CLASS_OF_TAG[rows[:, OWN_TAG]]
    members = {kind: np.flatnonzero(kinds == kind) for kind in VOCABULARY}
    counts = {k: np.bincount(rows[at, ANSWER], minlength=size) for k, at in members.items()}
    vocabulary = {
        k: np.sort(np.argsort(-counts[k], kind="stable")[:n]) for k, n in VOCABULARY.items()
    }

    usage = np.bincount(rows[::7, LEMMAS].ravel(), minlength=size).astype(float)
    usage[np.concatenate([[0], *vocabulary.values()])] = np.inf
    vector_row = np.zeros(size, int)
    vector_row[np.sort(np.argsort(-usage, kind="stable")[:VECTORS])] = np.arange(VECTORS)
    network = Network(
        {kind: vector_row[words] for kind, words in vocabulary.items()},
        {kind: counts[kind][words] for kind, words in vocabulary.items()},
    )

    def batches(kind: WordClass) -> Iterator[Any]:
        answers = find(vocabulary[kind], np.arange(size))
        usable = members[kind][answers[rows[members[kind], ANSWER]] >= 0]
        while True:
            random.shuffle(usable)
            for start in range(0, len(usable), BATCH):
                batch = rows[usable[start : start + BATCH]].astype(int)
                batch[:, ANSWER] = answers[batch[:, ANSWER]]
                batch[:, LEMMAS] = vector_row[batch[:, LEMMAS]]
                yield torch.from_numpy(batch)

    def losses() -> Iterator[Any]:
        streams = {kind: batches(kind) for kind in SHARES}
        for kind in map(WordClass, random.choice(list(SHARES), steps, p=list(SHARES.values()))):
            with fast_arithmetic():
                loss = network(kind, next(streams[kind]))
            yield loss

    layers = [value for name, value in network.named_parameters() if name != "vectors.weight"]
    groups = [{"params": layers, "lr": 1.5e-3}, {"params": [network.vectors.weight], "lr": 4e-3}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.995), weight_decay=0.03, fused=True)
    descend("predictor", [optimiser], losses(), steps)
    listed = {f"vocabulary{kind:d}": narrowest(words) for kind, words in vocabulary.items()}
    return network.export() | listed | {"rows": narrowest(vector_row)}
