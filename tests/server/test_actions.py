import pytest

import collolint
from collolint.documents.document import apply_edits
from collolint.settings.files import user_settings_file

WRONG = "I did a mistake.\n"
FIX = 'Change "did" to "made"'
IN_PROJECT = 'Accept "do mistake" in this project'


@pytest.mark.parametrize(("start", "end"), [(2, 2), (3, 3), (5, 5), (0, 2), (4, 12), (0, 17)])
def test_whatever_touches_a_finding_gets_its_fix(client, start, end):
    buffer = client.open("untitled:a", WRONG)
    action = buffer.actions(start, end)[FIX]
    assert action["isPreferred"]
    assert action["diagnostics"] == buffer.diagnostics()
    buffer.apply(action)
    assert (buffer.text, buffer.flagged()) == ("I made a mistake.\n", [])


def test_a_cursor_elsewhere_gets_nothing(client):
    assert client.open("untitled:a", WRONG).actions(10) == {}


def test_the_fix_is_offered_at_every_severity(start):
    client = start(initializationOptions={"severity": "hint"})
    buffer = client.open("untitled:a", WRONG)
    for number, following in zip(
        (4, 3, 2, 1), ("information", "warning", "error", None), strict=True
    ):
        assert buffer.diagnostics()[0]["severity"] == number
        assert FIX in buffer.actions(2)
        settings = {"collolint": {"severity": following}}
        client.notify("workspace/didChangeConfiguration", {"settings": settings})


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Strong rain fell all day.", "Heavy rain fell all day."),
        ("STRONG RAIN FELL ALL DAY.", "HEAVY RAIN FELL ALL DAY."),
    ],
)
def test_a_fix_keeps_the_case(client, wrong, right):
    buffer = client.open("untitled:a", wrong)
    buffer.apply(next(iter(buffer.actions(2).values())))
    assert buffer.text == right


def test_edits_name_their_version_where_the_client_can_check_it(start):
    client = start(capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
    buffer = client.open("untitled:a", WRONG)
    buffer.replace(".", "!")
    [change] = buffer.actions(2)[FIX]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": "untitled:a", "version": 2}


@pytest.mark.parametrize("command", ["collolint.accept", "collolint.lookup"])
@pytest.mark.parametrize("arguments", [None, [], [{}], [7], [{"word": 1, "pair": 1}]])
def test_a_command_that_lacks_its_arguments_says_so(client, command, arguments):
    error = client.refusal("workspace/executeCommand", {"command": command, "arguments": arguments})
    assert error["code"] == -32602
    assert error["message"].startswith(f"{command} needs the argument")


def test_fix_all_applies_the_fixable_findings(client):
    text = (
        "I did a mistake. It depends of the weather.\n\nWe had strong rain. I make my homework.\n"
    )
    safe = [edit for f in collolint.check(text) if f.fixable for edit in f.suggestions[0].edits]
    buffer = client.open("untitled:a", text)
    [action] = buffer.actions(0, only=["source.fixAll"]).values()
    buffer.apply(action)
    assert buffer.text == apply_edits(text, safe) != text
    assert buffer.actions(0, only=["source.fixAll"]) == {}


@pytest.mark.parametrize(("language", "line"), [("markdown", WRONG), ("python", f"# {WRONG}")])
def test_ignore_here_silences_one_line(client, language, line):
    buffer = client.open("untitled:a", f"{line}\n{line}", language)
    buffer.apply(buffer.actions(4)["Ignore here"])
    [left] = buffer.diagnostics()
    assert left["range"]["start"]["line"] == buffer.text.count("\n") - 1


@pytest.mark.parametrize(
    ("name", "encoding", "before", "after"),
    [
        (
            "collolint.toml",
            "utf-8",
            '# Ours.\naccept = [\n  "cut a release",  # Jargon.\n]\n',
            '# Ours.\naccept = [\n  "cut a release",  # Jargon.\n  "do mistake",\n]\n',
        ),
        (
            "collolint.toml",
            "utf-16",
            '# Café.\r\nsensitivity = "normal"\r\n',
            '# Café.\r\nsensitivity = "normal"\r\naccept = ["do mistake"]\r\n',
        ),
        (
            "pyproject.toml",
            "utf-8-sig",
            "[tool.collolint] # Ours.\n\n[project]\n[tool.other]\na = 1\n",
            '[tool.collolint] # Ours.\naccept = ["do mistake"]\n\n[project]\n[tool.other]\na = 1\n',
        ),
    ],
)
def test_accepting_keeps_the_rest_of_the_settings_file(
    client, tmp_path, name, encoding, before, after
):
    (tmp_path / name).write_bytes(before.encode(encoding))
    buffer = client.open(tmp_path / "docs" / "a.md", WRONG)
    assert buffer.flagged() == ["did"]
    command = buffer.actions(2)[IN_PROJECT]["command"]
    client.execute(command)
    client.execute(command)
    assert buffer.flagged() == []
    assert (tmp_path / name).read_bytes() == after.encode(encoding)


def test_accepting_makes_the_missing_file(start, tmp_path):
    client = start(rootUri=tmp_path.as_uri())
    buffer = client.open(tmp_path / "docs" / "a.md", WRONG + "It depends of the weather.")
    assert buffer.flagged() == ["did", "of"]
    client.execute(buffer.actions(2)[IN_PROJECT]["command"])
    assert buffer.flagged() == ["of"]
    client.execute(
        buffer.actions(buffer.text.index("of"))['Accept "depend of" everywhere']["command"]
    )
    assert buffer.flagged() == []
    assert (tmp_path / "collolint.toml").read_text() == 'accept = ["do mistake"]\n'
    assert user_settings_file().read_text() == 'accept = ["depend of"]\n'


def test_accepting_leaves_a_broken_file_alone(client, tmp_path):
    (tmp_path / "collolint.toml").write_text("accept = [")
    command = client.open(tmp_path / "a.md", WRONG).actions(2)[IN_PROJECT]["command"]
    error = client.refusal("workspace/executeCommand", command)
    assert "collolint.toml: not valid TOML" in error["message"]
    assert (tmp_path / "collolint.toml").read_text() == "accept = ["
