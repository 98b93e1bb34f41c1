"""The formats. Each is a module of this package with `read(source, settings) -> Reading`."""

from pathlib import PurePath
from typing import NamedTuple


class Format(NamedTuple):
    files: str  # Suffixes and whole names, in lower case.
    languages: str  # What editors call it.
    comment: str = ""  # How a comment is written, with TEXT for its text.


FORMATS = {
    "text": Format(".txt .text", "plaintext text"),
    "markdown": Format(
        ".md .markdown .mdown .mkd .qmd .rmd", "markdown pandoc quarto rmd", "<!-- TEXT -->"
    ),
    "mdx": Format(".mdx", "mdx markdown.mdx", "{/* TEXT */}"),
    "rst": Format(".rst .rest", "restructuredtext rst", ".. TEXT"),
    "asciidoc": Format(".adoc .asciidoc", "asciidoc asciidoctor", "// TEXT"),
    "latex": Format(".tex .ltx", "latex tex plaintex", "% TEXT"),
    "typst": Format(".typ", "typst", "// TEXT"),
    "html": Format(".html .htm .xhtml", "html xhtml", "<!-- TEXT -->"),
    "commit": Format("commit_editmsg merge_msg tag_editmsg", "git-commit gitcommit", "# TEXT"),
    "python": Format(".py .pyi .pyw", "python", "# TEXT"),
    "javascript": Format(".js .mjs .cjs .jsx", "javascript javascriptreact jsx", "// TEXT"),
    "typescript": Format(".ts .mts .cts", "typescript", "// TEXT"),
    "tsx": Format(".tsx", "typescriptreact tsx", "// TEXT"),
    "rust": Format(".rs", "rust", "// TEXT"),
    "go": Format(".go", "go", "// TEXT"),
    "paragraphs": Format("", ""),
}
_BY_FILE = {file: name for name, entry in FORMATS.items() for file in entry.files.split()}
_BY_LANGUAGE = {each: name for name, entry in FORMATS.items() for each in entry.languages.split()}


def format_for_path(path: PurePath | str) -> str | None:
    path = PurePath(path)
    return _BY_FILE.get(path.suffix.lower() or path.name.lower())


def format_for_language(language_id: str) -> str | None:
    return _BY_LANGUAGE.get(language_id.lower())
