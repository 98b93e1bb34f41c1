"""What the masked language model is asked, and what it answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gap:
    """A sentence with a hole, and the words or phrases that might fill it."""

    before: str  # Ends with the space before the hole, if there is one.
    after: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Scores:
    """Logarithms are natural."""

    log_probabilities: tuple[float, ...]  # Of each option in the hole.
    pieces: tuple[int, ...]  # Each option's number of subword pieces.
    best: float  # The log-probability of the model's own top piece.
    entropy: float  # Of the model's choice of one piece for the hole.
