import re

import pytest

from collolint_server.markup import Markup


def test_hover_on_a_finding_sets_its_count_against_the_alternatives(client):
    page = client.open("untitled:a", "I did a mistake.").hover("did")
    rows = re.findall(r"([✗✓]) (\w+ mistake) +<?([\d,]+)  [·▁-█]{5}\|[·▁-█]{5}", page)
    assert [row[:2] for row in rows[:2]] == [("✗", "do mistake"), ("✓", "make mistake")]
    wrong, right = (int(row[2].replace(",", "")) for row in rows[:2])
    assert right > 10 * wrong
    assert "**" not in page  # This client did not ask for Markdown.


def test_hover_on_another_word_shows_its_collocates_by_relation(client):
    page = client.open("untitled:a", "They announced their *decisions* today.").hover("decisions")
    assert re.search(r"verb \+ decision: make\b", page)
    assert re.search(r"adjective \+ decision: .*\bfinal\b", page)


@pytest.mark.parametrize("word", ["the", "decision", "zzyzxq"])
def test_hover_is_silent_on_function_words_code_and_unknown_words(client, word):
    assert client.open("untitled:a", "See the `decision` of zzyzxq.").hover(word) is None


def test_hover_in_markdown_and_without_the_dictionary(start):
    capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
    client = start(capabilities=capabilities, initializationOptions={"dictionary": False})
    buffer = client.open("untitled:a", "I did a mistake.")
    assert buffer.flagged() == ["did"]
    assert buffer.hover("did").startswith("**did** with **mistake**: try **made")
    assert buffer.hover("mistake") is None


def test_words_from_files_cannot_become_markup():
    markup = Markup(is_markdown=True)
    assert markup.text("![a](http://b)\n<i>") == r"!\[a\](http\://b) \<i\>"
    assert markup.aligned(["```\n# a"]) == "````text\n``` # a\n````"


def test_a_word_can_be_looked_up_in_any_form(client):
    def look_up(word):
        return client.execute({"command": "collolint.lookup", "arguments": [{"word": word}]})

    assert look_up(" Decisions ").startswith("**decision**\n")
    assert [look_up(word) for word in ("zzyzxq", "")] == [None, None]


@pytest.mark.parametrize(
    ("text", "word"), [("depend ", "on"), ("It *depends* ", "on"), ("She is interested ", "in")]
)
def test_completion_puts_the_usual_preposition_first(client, text, word):
    assert client.open("untitled:a", text).completions(triggerKind=1)[0] == word


@pytest.mark.parametrize(
    ("text", "fits", "misfits"),
    [
        ("We must make a ", "decision", "effort"),
        ("We must make an ", "effort", "decision"),
        ("There was heavy ", "rain", "decision"),
        ("It depends on the ", "context", "on"),
        ("Please turn on the ", "light", "on"),
        ("It is highly ", "unlikely", "rain"),
    ],
)
def test_completion_fits_the_words_before_it(client, text, fits, misfits):
    offered = client.open("untitled:a", text).completions()
    assert fits in offered
    assert misfits not in offered


@pytest.mark.parametrize(
    "text", ["It depends o", "It depends", "It depends.\n\n", "```\nIt depends ", " "]
)
def test_completion_is_silent_while_a_word_is_typed_and_outside_prose(client, text):
    assert client.open("untitled:a", text).completions(triggerKind=1) == []


def test_completion_never_pops_up_unasked(client):
    assert not client.capabilities["completionProvider"].get("triggerCharacters")
    buffer = client.open("untitled:a", "It depends ")
    assert buffer.completions(triggerKind=2, triggerCharacter=" ") == []
