import json

import pytest
from lsp_client import PUBLISH

from collolint.settings.files import user_settings_file

WRONG = "I did a mistake. It depends of the weather.\n"
NO_MISTAKE, NO_DEPEND = 'accept = ["do mistake"]', 'accept = ["depend of"]'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def folders(*paths):
    return [{"uri": path.as_uri(), "name": path.name} for path in paths]


def warning(client):
    return client.notice("window/showMessage")["message"]


@pytest.mark.parametrize(
    "params",
    [None, {}, *({"settings": s} for s in (None, [], {}, {"collolint": None}, {"severity": None}))],
)
def test_null_or_missing_settings_mean_the_defaults(client, params):
    buffer = client.open("untitled:a", WRONG)
    client.notify("workspace/didChangeConfiguration", {"settings": {"severity": "hint"}})
    while buffer.diagnostics()[0]["severity"] != 4:
        pass
    client.notify("workspace/didChangeConfiguration", params)
    assert buffer.diagnostics()[0]["severity"] == 2


def test_a_bad_option_is_named(client):
    client.notify("workspace/didChangeConfiguration", {"settings": {"severity": "loud"}})
    assert "severity: 'loud' is not one of error, warning" in warning(client)


def test_settings_apply_with_no_workspace_folder(client, tmp_path):
    write(tmp_path / "collolint.toml", NO_MISTAKE)
    assert client.open(tmp_path / "docs" / "a.md", WRONG).flagged() == ["of"]


def test_the_server_reads_its_own_files_and_sees_them_change(client, tmp_path):
    buffer = client.open(tmp_path / "a.md", WRONG)
    assert buffer.flagged() == ["did", "of"]
    write(tmp_path / "pyproject.toml", f"[tool.collolint]\n{NO_MISTAKE}")
    assert buffer.flagged() == ["of"]
    write(tmp_path / "pyproject.toml", '[tool.collolint]\nexclude = ["a.md"]')
    assert buffer.flagged() == []
    (tmp_path / "pyproject.toml").unlink()
    assert buffer.flagged() == ["did", "of"]
    assert client.unread == []  # It asked the editor for nothing.


def test_each_file_follows_its_own_root(start, tmp_path):
    one, two, inner = tmp_path / "one", tmp_path / "two", tmp_path / "one" / "inner"
    write(one / "collolint.toml", NO_MISTAKE)
    write(two / "collolint.toml", NO_DEPEND)
    write(inner / "collolint.toml", "")
    client = start(workspaceFolders=folders(one, two))
    assert client.open(one / "a.md", WRONG).flagged() == ["of"]
    assert client.open(two / "a.md", WRONG).flagged() == ["did"]
    assert client.open(inner / "a.md", WRONG).flagged() == ["did", "of"]
    untitled = client.open("untitled:a", WRONG)
    assert untitled.flagged() == ["of"]
    event = {"added": [], "removed": folders(one)}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert untitled.flagged() == ["did"]
    write(user_settings_file(), NO_MISTAKE)
    client.notify("textDocument/didSave", {"textDocument": {"uri": user_settings_file().as_uri()}})
    assert untitled.flagged() == []
    assert client.log() == ""


def test_model_paths_start_at_the_settings_file_and_new_models_apply(client, cli, tmp_path):
    def build(sentence):
        write(tmp_path / "corpus.txt", f"{sentence}\n" * 50)
        assert cli("build", "corpus.txt", "-o", "own.model").returncode == 0

    build("They fed the hungry quokka.")
    write(tmp_path / "project" / "collolint.toml", 'models = ["../own.model"]')
    buffer = client.open(tmp_path / "project" / "docs" / "a.md", "They saw the quokka.")
    assert buffer.flagged() == []
    assert "hungry" in buffer.hover("quokka")
    build("They fed the sleepy quokka.")
    assert buffer.flagged() == []
    assert "sleepy" in buffer.hover("quokka")


def test_learned_pairs_apply_and_show_on_hover(client, tmp_path):
    buffer = client.open(tmp_path / "a.md", WRONG)
    assert buffer.flagged() == ["did", "of"]
    write(
        tmp_path / "collolint-learned.toml",
        'version = 1\n[verb-object]\n"do mistake" = { count = 9, text = "did a mistake" }',
    )
    assert buffer.flagged() == ["of"]
    assert "in this project: did a mistake" in buffer.hover("mistake")


def test_broken_settings_are_named_once_and_checking_goes_on(client, tmp_path):
    write(tmp_path / "collolint.toml", "acept = []")
    buffers = [client.open(tmp_path / name, WRONG) for name in ("a.md", "b.md")]
    assert [buffer.flagged() for buffer in buffers] == [["did", "of"]] * 2
    message = warning(client)
    assert "collolint.toml" in message
    assert "acept" in message
    write(tmp_path / "collolint.toml", NO_MISTAKE)
    assert [buffer.flagged() for buffer in buffers] == [["of"]] * 2
    assert client.unread == []


def test_a_damaged_model_is_named_and_the_other_settings_hold(client, tmp_path):
    write(tmp_path / "own.model", "not a model")
    write(tmp_path / "collolint.toml", f'models = ["own.model"]\n{NO_MISTAKE}')
    assert client.open(tmp_path / "a.md", WRONG).flagged() == ["of"]
    assert "own.model" in warning(client)


def test_a_context_model_that_cannot_load_is_reported(start, tmp_path):
    write(user_settings_file(), f"context = true\ncontext_model = {json.dumps(str(tmp_path))}")
    client = start()
    assert client.open("untitled:a", WRONG).flagged() == ["did", "of"]
    assert "without the context model" in warning(client)


def test_the_context_model_reports_progress_while_hover_answers(start):
    write(user_settings_file(), "context = true")
    client = start(capabilities={"window": {"workDoneProgress": True}})
    buffer = client.open("untitled:a", WRONG)
    token = client.notice("window/workDoneProgress/create")["token"]
    assert "verb + mistake" in buffer.hover("mistake")
    assert not [message for message in client.unread if message["method"] == PUBLISH]

    assert buffer.flagged() == ["did", "of"]
    steps = [m["params"] for m in client.unread if m["params"].get("token") == token]
    kinds = [step["value"]["kind"] for step in steps]
    assert (kinds[0], set(kinds[1:-1]), kinds[-1]) == ("begin", {"report"}, "end")
    assert [m["params"] for m in client.unread if m["method"] != "$/progress"] == []
