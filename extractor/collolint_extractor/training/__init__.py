"""The recipe of the bundled model. It needs the `train` extra."""
