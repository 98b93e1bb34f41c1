"""Split text that has no spaces into words, with no dictionary."""

from collolint_extractor.segmentation.segmenter import Segmenter, Word

__all__ = ["Segmenter", "Word"]
