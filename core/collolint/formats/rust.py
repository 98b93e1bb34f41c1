"""Rust's comments and doc comments."""

import tree_sitter_rust

from collolint.formats.code import Grammar

read = Grammar(tree_sitter_rust.language(), "[(line_comment) (block_comment)] @comment").read
