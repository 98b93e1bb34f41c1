"""Go's comments."""

import tree_sitter_go

from collolint.formats.code import Grammar

read = Grammar(tree_sitter_go.language(), "(comment) @comment").read
