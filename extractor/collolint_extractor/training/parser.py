"""Train the parser to imitate the teacher."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from collolint.analysis.analyser import true_shapes
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.parser import DILATIONS, ENDING_BUCKETS, OFFSETS, Parser
from collolint.analysis.tags import CLASS_OF_TAG, PREPOSITIONS, Tag, WordClass
from collolint.analysis.tokens import Shape
from collolint.arrays import Array, Ints, run_starts, spread_ranges
from collolint_extractor.training.networks import descend, fast_arithmetic, half, quantised
from collolint_extractor.training.teacher import Labelled

log = logging.getLogger(__name__)

FORMS = 20_000  # Rarer words are known by their endings.
WIDTH, KEY_WIDTH = 80, 16
BATCH_TOKENS, EPOCHS, TEST_TOKENS = 2048, 13, 50_000
SWAPS = {WordClass.VERB: 0.2, WordClass.ADJECTIVE: 0.08, WordClass.NOUN: 0.08}
FORM, ENDING, SHAPE, SENTENCE, TAG, TARGET = range(6)  # The governor's row follows the target's.


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.forms = nn.Embedding(FORMS, WIDTH)
        self.endings = nn.Embedding(ENDING_BUCKETS, WIDTH)
        self.shapes = nn.Embedding(len(Shape), WIDTH)
        for table in (self.forms, self.endings, self.shapes):
            nn.init.normal_(table.weight, std=0.05)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.tags = nn.Linear(WIDTH, len(Tag))
        self.keys = nn.Linear(WIDTH, KEY_WIDTH, bias=False)
        self.queries = nn.ModuleList(nn.Linear(WIDTH, KEY_WIDTH, bias=False) for _ in range(2))
        self.offsets = nn.ModuleList(nn.Linear(WIDTH, len(OFFSETS), bias=False) for _ in range(2))

    def forward(self, rows: Any) -> Any:
        sentence, tag = rows[SENTENCE], rows[TAG]
        states = self.forms(rows[FORM]) + self.endings(rows[ENDING]) + self.shapes(rows[SHAPE])
        for layer, step in zip(self.layers, DILATIONS, strict=True):
            near = [
                states.roll(s, 0) * (sentence.roll(s) == sentence)[:, None] for s in (step, -step)
            ]
            states = states + layer(torch.cat([near[0], states, near[1]], 1)).relu()
        loss = functional.cross_entropy(self.tags(states).float(), tag)
        keys = self.keys(states).float()
        points = torch.from_numpy(CLASS_OF_TAG[tag.numpy()] > 0) | (tag == Tag.PARTICLE)
        for pointer, is_source in enumerate((points, tag == Tag.PREPOSITION)):
            source = is_source.nonzero()[:, 0]
            near = (source[:, None] + torch.from_numpy(OFFSETS)) % len(tag)
            own, near_keys = states[source], functional.embedding(near, keys)
            scores = (near_keys * self.queries[pointer](own)[:, None]).sum(2)
            scores = scores + self.offsets[pointer](own)
            scores = scores.masked_fill(sentence[near] != sentence[source, None], -1e9)
            wanted = rows[TARGET + pointer, source] + OFFSETS[-1]
            # A target that the end of the batch has cut off is masked, and must not count.
            errors = functional.cross_entropy(scores, wanted, reduction="none")
            loss = loss + errors[errors < 1e3].sum() / len(tag)
        return loss

    def export(self) -> dict[str, Array]:
        return quantised("forms", self.forms.weight) | {
            "endings": half(self.endings.weight),
            "shapes": half(self.shapes.weight),
            "layers": np.stack([half(layer.weight.T) for layer in self.layers]),
            "layer_biases": np.stack([half(layer.bias) for layer in self.layers]),
            "tags": half(self.tags.weight),
            "tag_biases": half(self.tags.bias[:, None]),
            "keys": half(self.keys.weight.T),
            "queries": np.stack([half(query.weight.T) for query in self.queries]),
            "offsets": np.stack([half(offset.weight) for offset in self.offsets]),
        }


def train_parser(samples: Sequence[Labelled], lexicon: Lexicon) -> dict[str, Array]:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    rows = _shuffled(_rows(samples, lexicon), random)
    test, train = rows[:, :TEST_TOKENS], rows[:, TEST_TOKENS:]
    network = Network()

    def losses() -> Iterator[Any]:
        while True:
            epoch = _with_noise(_shuffled(train, random), lexicon, random)
            for start in range(0, epoch.shape[1] - BATCH_TOKENS, BATCH_TOKENS):
                with fast_arithmetic():
                    loss = network(torch.from_numpy(epoch[:, start : start + BATCH_TOKENS]))
                yield loss

    optimiser = torch.optim.AdamW(network.parameters(), 4e-3, weight_decay=0.05, fused=True)
    descend("parser", [optimiser], losses(), EPOCHS * train.shape[1] // BATCH_TOKENS)
    weights = network.export()
    _report(Parser(weights), test)
    return weights


def _rows(samples: Sequence[Labelled], lexicon: Lexicon) -> Ints:
    parts, sentences = [], 0
    for tokens, labels in samples:
        form = lexicon.words.ids_of_keys(tokens.key)
        shape = true_shapes(tokens, form, lexicon)
        inputs = form * (form < FORMS), tokens.ending % ENDING_BUCKETS, shape
        parts.append(np.stack([*inputs, tokens.sentence + sentences, *labels.T]))
        sentences += tokens.sentence[-1] + 1
    return np.concatenate(parts, axis=1)


def _shuffled(rows: Ints, random: np.random.Generator) -> Ints:
    starts = run_starts(rows[SENTENCE])
    order = random.permutation(len(starts))
    lengths = np.diff(starts, append=rows.shape[1])
    return rows[:, spread_ranges(starts[order], lengths[order])[1]]


def _with_noise(rows: Ints, lexicon: Lexicon, random: np.random.Generator) -> Ints:
    """Swap and hide some words, so that a wrong word ("said a lie") does not upset a parse."""
    tag, chance = rows[TAG], random.random(rows.shape[1])
    is_usual = (tag == Tag.PREPOSITION) & np.isin(rows[FORM], lexicon.words.ids(PREPOSITIONS[:11]))
    groups = [(is_usual, is_usual, 0.06)]
    for own in Tag:
        kind = CLASS_OF_TAG[own]
        if kind in SWAPS:
            groups.append(((tag == own) & (rows[TARGET] != 0), tag == own, SWAPS[kind]))
    for is_swappable, is_donor, share in groups:
        swapped = np.flatnonzero(is_swappable & (chance > 1 - share))
        rows[:SHAPE, swapped] = rows[:SHAPE, random.choice(np.flatnonzero(is_donor), len(swapped))]
    rows[FORM, (chance < 0.06) & (rows[FORM] > 300)] = 0
    return rows


def _report(parser: Parser, rows: Ints) -> None:
    parse = parser.parse(rows[FORM], rows[ENDING], rows[SHAPE], rows[SENTENCE])
    log.info("parser: %.1f%% of tags agree with the teacher", 100 * np.mean(parse.tag == rows[TAG]))
    for pointer, (target, offset) in enumerate(zip(parse.target, rows[TARGET:], strict=True)):
        agrees = (target - np.arange(len(target)) == offset)[target >= 0]
        log.info("parser: %.1f%% of pointers of kind %d agree", 100 * agrees.mean(), pointer)
