"""Train a ranker: at each site, a softmax over the candidates and the written word."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from collolint.arrays import Array, spread_ranges
from collolint_extractor.training.examples import Examples, Origin
from collolint_extractor.training.networks import descend, fast_arithmetic

MEMBERS, HIDDEN, BATCH_SITES = 4, (64, 32), 512


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int) -> None:
        super().__init__()
        self.first = nn.Linear(features, MEMBERS * HIDDEN[0])
        self.second = nn.Parameter(torch.randn(MEMBERS, *HIDDEN) * HIDDEN[0] ** -0.5)
        self.second_bias = nn.Parameter(torch.zeros(MEMBERS, 1, HIDDEN[1]))
        self.last = nn.Parameter(torch.randn(MEMBERS, HIDDEN[1]) * HIDDEN[1] ** -0.5)
        self.last_bias = nn.Parameter(torch.full((MEMBERS, 1), -3.0))

    def forward(self, features: Any) -> Any:
        with fast_arithmetic():
            hidden = self.first(features)
        hidden = hidden.float().relu().view(len(features), MEMBERS, -1).transpose(0, 1)
        hidden = (hidden @ self.second + self.second_bias).relu()
        return (hidden * self.last[:, None]).sum(2) + self.last_bias

    def export(self, mean: Array, scale: Array) -> dict[str, Array]:
        """Fold the scaling of the features into the first layer, and average the members."""
        weights = {name: value.detach().numpy() for name, value in self.named_parameters()}
        first = weights["first.weight"].T / scale[:, None]
        return {
            "first": first,
            "first_bias": weights["first.bias"] - mean @ first,
            "second": weights["second"],
            "second_bias": weights["second_bias"],
            "last": weights["last"] / MEMBERS,
            "last_bias": weights["last_bias"].mean(axis=0),
        }


def train_ranker(
    examples: Examples, weights: Mapping[Origin, float], steps: int, decay: float
) -> dict[str, Array]:
    """Sites are drawn in proportion to the weight of their origin."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    random = np.random.default_rng(0)
    starts = np.flatnonzero(examples.opens_site)
    lengths = np.diff(starts, append=len(examples.opens_site))
    chance = np.array([weights[origin] for origin in Origin])[examples.origin[starts]]
    draws = random.choice(len(starts), (steps, BATCH_SITES), p=chance / chance.sum())
    sample = examples.features[starts[draws[:100].ravel()]].astype(np.float32)
    mean, scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), 1)
    network = Network(len(mean))

    def losses() -> Iterator[Any]:
        for sites in draws:
            site, rows = spread_ranges(starts[sites], lengths[sites])
            features = torch.from_numpy(examples.features[rows]).float()
            features.sub_(torch.from_numpy(mean)).div_(torch.from_numpy(scale))
            odds = network(features).clamp(-30, 30).exp()
            is_meant, owner = torch.from_numpy(examples.is_meant[rows]), torch.from_numpy(site)
            empty = torch.zeros(MEMBERS, BATCH_SITES)
            right = empty.index_add(1, owner, odds * is_meant)
            total = 1 + empty.index_add(1, owner, odds)
            yield (total.log() - (right + (right == 0)).log()).mean()

    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=decay, fused=True)
    descend("ranker", [optimiser], losses(), steps)
    return network.export(mean, scale)
