"""Find the phrases that set collections of text apart, by Liu's multi-scale weighting."""

from collolint_extractor.contrast.comparison import Clue, Contrast, Verdict
from collolint_extractor.contrast.weighting import Phrase

__all__ = ["Clue", "Contrast", "Phrase", "Verdict"]
