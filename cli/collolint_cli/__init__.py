"""The `collolint` command."""
