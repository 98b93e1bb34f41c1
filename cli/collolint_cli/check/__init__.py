"""The parts of `collolint check`."""
