import pytest

from collolint.documents.document import apply_edits
from collolint.formats import FORMATS, ignore_edit

COMMENTED = [name for name, entry in FORMATS.items() if entry.comment]
CODE = ("python", "javascript", "typescript", "tsx", "rust", "go")


def comment(format_name, text):
    return FORMATS[format_name].comment.replace("TEXT", text)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("format_name", COMMENTED)
def test_switches_work_in_every_format(prose, format_name, newline):
    def line(text):
        if text.startswith("collolint") or format_name in CODE:
            return comment(format_name, text)
        return f"<p>{text}</p>" if format_name == "html" else text

    texts = "One", "collolint: off (a reason)", "Two", "collolint:on", "Three"
    texts += "collolint: ignore-next-line", "Four", "Five", "collolint: off", "Six"
    assert prose((newline * 2).join(map(line, texts)), format_name) == "One ¶ Three ¶ Five"


@pytest.mark.parametrize(
    ("format_name", "source"),
    [
        ("markdown", "<!-- write collolint: off here -->\n\nText"),
        ("markdown", "<!-- collolint: offer -->\n\nText"),
        ("rst", "::\n\n  .. collolint: off\n\nText"),
        ("asciidoc", "----\n// collolint: off\n----\nText"),
        ("latex", "\\verb|% collolint: off| Text"),
        ("typst", "`// collolint: off` Text"),
        ("html", "<script>'<!-- collolint: off -->'</script>Text"),
        ("python", '"""\n# collolint: off\n"""\n# Text'),
        ("rust", "/// ```\n/// // collolint: off\n/// ```\n/// Text"),
    ],
)
def test_a_switch_that_is_only_shown_is_inert(prose, format_name, source):
    assert prose(source, format_name).endswith("Text")


@pytest.mark.parametrize(
    ("format_name", "source", "expected"),
    [
        ("markdown", "one\r\n\r\nbad\r\ntwo", "one\r\n\r\n<!-- % -->\r\nbad\r\ntwo"),
        ("markdown", "\ufeffbad", "\ufeff<!-- % -->\nbad"),
        ("markdown", "> one\n> bad", "> one <!-- % -->\n> bad"),
        ("markdown", "- one\n- bad", "- one <!-- % -->\n- bad"),
        ("markdown", "```\na\n```\nbad", "```\na\n```\n<!-- % -->\nbad"),
        ("markdown", "| a |\n|---|\n| bad |", "| a <!-- % --> |\n|---|\n| bad |"),
        ("mdx", "bad", "{/* % */}\nbad"),
        ("rst", ".. note::\n\n   bad", ".. note::\n\n   .. %\n\n   bad"),
        ("rst", "one\nbad", None),
        ("rst", "===\nbad\n===", None),
        ("asciidoc", "* one\n  bad", "* one\n// %\n  bad"),
        ("latex", "one\n  bad", "one\n  % %\n  bad"),
        ("typst", "one\nbad", "one\n// %\nbad"),
        ("html", "<p>\n bad", "<p>\n <!-- % -->\n bad"),
        ("commit", "one\n\nbad", "one\n\n# %\nbad"),
        ("python", "if a:\n    b = 1  # bad", "if a:\n    # %\n    b = 1  # bad"),
        ("python", '"""One\n\nbad\n"""', None),
        ("javascript", "/**\n * one\n * bad\n */", "/**\n * one\n * %\n * bad\n */"),
        ("text", "bad", None),
    ],
)
def test_ignore_edit_silences_the_line_and_keeps_the_markup(prose, format_name, source, expected):
    edit = ignore_edit(source, format_name, source.index("bad"))
    if expected is None:
        assert edit is None
    else:
        edited = apply_edits(source, [edit])
        assert edited.replace("collolint: ignore-next-line", "%") == expected
        assert "bad" not in prose(edited, format_name)
