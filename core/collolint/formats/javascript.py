"""JavaScript's comments, with JSX."""

import tree_sitter_javascript

from collolint.formats.grammar import Grammar

read = Grammar(tree_sitter_javascript.language()).read
