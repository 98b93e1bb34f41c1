"""TypeScript's comments, with JSX."""

import tree_sitter_typescript

from collolint.formats.code import Grammar

read = Grammar(tree_sitter_typescript.language_tsx(), "(comment) @comment").read
