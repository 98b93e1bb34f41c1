"""Read a RoBERTa or BERT masked language model as the hub publishes it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file

from collolint.arrays import Floats
from collolint.context.source import CONFIG, TOKENIZER, WEIGHTS, Source, first_line
from collolint.context.windows import LONGEST_SEQUENCE
from collolint.errors import ModelError
from collolint.progress import Progress

Contents = TypeVar("Contents")

MASK_TOKENS = {"roberta": "<mask>", "bert": "[MASK]"}
# The two families differ in little but their names. BERT's become RoBERTa's.
RENAMES = (
    (r"^(roberta|bert)\.", ""),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
    (r"^cls\.predictions\.transform\.LayerNorm", "lm_head.layer_norm"),
    (r"^cls\.predictions(\.transform)?", "lm_head"),
    (r"^lm_head\.bias$", "lm_head.decoder.bias"),
)
WORDS = "embeddings.word_embeddings.weight"


@dataclass(frozen=True)
class Checkpoint:
    weights: dict[str, Floats]
    positions: Floats  # What is added to a piece's embedding at each place in a sequence.
    layers: int
    heads: int
    epsilon: float
    tokenizer: str  # As JSON.
    mask_token: str


def read_checkpoint(source: Source, progress: Progress) -> Checkpoint:
    def read(file: str, reader: Callable[[Path], Contents]) -> Contents:
        path = source.fetch(file, progress)
        try:
            return reader(path)
        except Exception as error:  # safetensors has an error of its own, and a TypeError.
            raise ModelError(
                f"{path}: cannot be read ({first_line(error)}); delete it and download it again"
            ) from error

    config = read(CONFIG, lambda path: dict(json.loads(path.read_bytes())))
    family = config.get("model_type")
    if family not in MASK_TOKENS:
        raise ModelError(f"{source.name}: the model is of type {family!r}, not RoBERTa or BERT")
    for key, usual in (("hidden_act", "gelu"), ("position_embedding_type", "absolute")):
        if config.get(key, usual) != usual:
            raise ModelError(
                f"{source.name}: {key} is {config[key]!r}; only {usual!r} is supported"
            )
    tokenizer = read(TOKENIZER, lambda path: json.dumps(json.loads(path.read_bytes())))
    weights = read(WEIGHTS, _read_weights)
    if "lm_head.dense.weight" not in weights:
        raise ModelError(f"{source.name}: not a masked language model: it has no vocabulary head")
    weights.setdefault("lm_head.decoder.weight", weights[WORDS])
    first = config.get("pad_token_id", 1) + 1 if family == "roberta" else 0
    positions = weights["embeddings.position_embeddings.weight"][first : first + LONGEST_SEQUENCE]
    if len(positions) < LONGEST_SEQUENCE:
        raise ModelError(f"{source.name}: the model must read {LONGEST_SEQUENCE} pieces at a time")
    return Checkpoint(
        weights,
        positions + weights["embeddings.token_type_embeddings.weight"][0],
        config["num_hidden_layers"],
        config["num_attention_heads"],
        config.get("layer_norm_eps", 1e-12),
        tokenizer,
        MASK_TOKENS[family],
    )


def _read_weights(path: Path) -> dict[str, Floats]:
    weights = {}
    for name, values in load_file(path).items():
        for pattern, replacement in RENAMES:
            name = re.sub(pattern, replacement, name)
        weights[name] = values.astype(np.float32, copy=False)
        if not np.isfinite(weights[name]).all():
            raise ValueError(f"{name} is not finite")
    return weights
