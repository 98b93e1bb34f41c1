"""What the training loops share."""

import logging
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch

from collolint.arrays import Array

log = logging.getLogger(__name__)


def half(tensor: Any) -> Array:
    return tensor.detach().numpy().astype(np.float16)


def quantised(name: str, tensor: Any) -> dict[str, Array]:
    """Store a table as 8-bit integers, with a scale for each row."""
    table = tensor.detach().numpy()
    scale = np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-6) / 127
    return {name: np.rint(table / scale).astype(np.int8), f"{name}_scale": scale.astype("f")}


def fast_arithmetic() -> Any:
    """Multiply in bfloat16 where the processor can."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def schedule(step: int, steps: int) -> float:
    """Return the share of the full learning rate: a short rise, then a straight fall."""
    return min((step + 1) / (0.02 * steps), 1.0, 1.4 * (1 - step / steps))


def descend(name: str, optimisers: list[Any], losses: Iterable[Any], steps: int) -> None:
    """Take one step down each loss."""
    rates = [torch.optim.lr_scheduler.LambdaLR(o, lambda s: schedule(s, steps)) for o in optimisers]
    total, interval = 0.0, max(steps // 20, 1)
    for step, loss in zip(range(1, steps + 1), losses, strict=False):
        loss.backward()
        for optimiser, rate in zip(optimisers, rates, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            rate.step()
        total += loss.item()
        if step % interval == 0:
            log.info("%s: step %d of %d, loss %.4f", name, step, steps, total / interval)
            total = 0.0
