"""Rust's comments and doc comments."""

import tree_sitter_rust

from collolint.formats.grammar import Grammar

read = Grammar(tree_sitter_rust.language()).read
