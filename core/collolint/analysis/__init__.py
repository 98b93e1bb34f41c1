"""From masked text to tokens, tags, lemmas and typed pairs, a batch at a time."""
