"""Go's comments."""

import tree_sitter_go

from collolint.formats.grammar import Grammar

read = Grammar(tree_sitter_go.language()).read
