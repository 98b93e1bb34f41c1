"""Learn a project's own terms, pairs and words from its prose."""

from collolint_extractor.learning.lesson import Lesson, Mistake, learn

__all__ = ["Lesson", "Mistake", "learn"]
