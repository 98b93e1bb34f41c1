"""TypeScript's comments, with JSX."""

import tree_sitter_typescript

from collolint.formats.grammar import Grammar

read = Grammar(tree_sitter_typescript.language_tsx()).read
