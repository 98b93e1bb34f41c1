"""Which pairs are wrong, and what the writer meant."""
