"""Python's comments and docstrings."""

import tree_sitter_python

from collolint.formats.code import Grammar

read = Grammar(
    tree_sitter_python.language(),
    "(comment) @comment (expression_statement . (string) @docstring .)",
).read
