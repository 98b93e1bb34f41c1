"""TypeScript's comments."""

import tree_sitter_typescript

from collolint.formats.code import Grammar

read = Grammar(tree_sitter_typescript.language_typescript(), "(comment) @comment").read
