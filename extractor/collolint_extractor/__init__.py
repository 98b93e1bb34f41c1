"""From a corpus to counts, models and tables."""
