"""JavaScript's comments, with JSX."""

import tree_sitter_javascript

from collolint.formats.code import Grammar

read = Grammar(tree_sitter_javascript.language(), "(comment) @comment").read
