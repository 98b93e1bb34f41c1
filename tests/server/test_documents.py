import json
from pathlib import PureWindowsPath

import pytest
from lsp_client import PUBLISH, PULLS

from collolint_server.uris import key_of, path_of

WRONG = "I did a mistake.\n"


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "drafts" / "my essay.md"
    path.parent.mkdir()
    path.write_text(WRONG)
    return path


def test_closing_clears_inside_and_outside_the_workspace(start, saved, tmp_path):
    client = start(rootUri=saved.parent.as_uri())
    for path in (saved, tmp_path / "outside.md"):
        buffer = client.open(path, WRONG)
        assert buffer.flagged() == ["did"]
        buffer.close()
        assert buffer.flagged() == []


def test_deleting_outside_the_editor_clears_until_the_file_is_back(client, saved):
    buffer = client.open(saved, WRONG)
    assert buffer.flagged() == ["did"]
    saved.unlink()
    assert buffer.flagged() == []
    saved.write_text(WRONG)
    assert buffer.flagged() == ["did"]


def test_a_deleted_file_is_checked_again_when_someone_writes_in_it(client, saved):
    buffer = client.open(saved, WRONG)
    assert buffer.flagged() == ["did"]
    saved.unlink()
    client.notify("workspace/didDeleteFiles", {"files": [{"uri": buffer.uri}]})
    assert buffer.flagged() == []
    buffer.replace("I", "We")
    assert buffer.flagged() == ["did"]


def test_a_rename_leaves_nothing_under_the_old_name(client, saved):
    old = client.open(saved, WRONG)
    assert old.flagged() == ["did"]
    folder = saved.parent.rename(saved.parent.with_name("final"))
    moves = [{"oldUri": saved.parent.as_uri(), "newUri": folder.as_uri()}]
    client.notify("workspace/didRenameFiles", {"files": moves})
    assert client.open(folder / saved.name, WRONG).flagged() == ["did"]
    assert old.flagged() == []


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "untitled:/notes.py", "file://"])
def test_untitled_buffers_are_checked_with_no_path(start, tmp_path, uri):
    (tmp_path / "collolint.toml").write_text('accept = ["do mistake"]')  # The server's own folder.
    buffer = start().open(uri, WRONG, "plaintext")
    assert buffer.flagged() == ["did"]
    assert not [title for title in buffer.actions(2) if "project" in title]


@pytest.mark.parametrize("scheme", ["git", "gitlens", "fugitive"])
def test_version_control_views_add_nothing(client, saved, scheme):
    view = client.open(saved.as_uri().replace("file", scheme, 1) + "?ref=HEAD", WRONG)
    assert client.open(saved, WRONG).flagged() == ["did"]
    assert view.hover("did") is None
    assert client.unread == []


def test_drive_letter_spellings_name_one_document(client):
    buffer = client.open("file:///c%3A/essay.md", WRONG)
    assert buffer.flagged() == ["did"]
    buffer.uri = "file:///C:/essay.md"
    buffer.replace("I", "We")
    assert list(buffer.actions(4)['Change "did" to "made"']["edit"]["changes"]) == [
        "file:///c%3A/essay.md"
    ]
    buffer.uri = "file:///c%3A/essay.md"
    assert buffer.flagged() == ["did"]


def test_a_windows_root_becomes_a_valid_path(start, monkeypatch):
    root = "file:///c%3A/My%20Essays"
    client = start(rootUri=root, workspaceFolders=[{"uri": root, "name": "essays"}])
    assert client.open(f"{root}/a.md", WRONG).flagged() == ["did"]
    monkeypatch.setattr("collolint_server.uris.Path", PureWindowsPath)
    assert path_of(root) == PureWindowsPath(r"C:\My Essays")
    assert path_of("file://host/share/a.md") == PureWindowsPath(r"\\host\share\a.md")
    assert key_of(root) == key_of("file:///C:/My Essays")


SOURCES = {
    "a.md": "I did a mistake.\n\n    I did a mistake.\n\nIt depends of `it`. We had strong rain.",
    "a.rst": "I did a mistake::\n\n    I did a mistake.\n",
    "a.tex": "I \\emph{did} a mistake. \\verb|I did a mistake|\n",
    "a.py": "# I did a mistake.\nx = 'I did a mistake.'\n",
    "a.html": "<p>I did a <b>mistake</b>.</p><pre>I did a mistake.</pre>",
    "COMMIT_EDITMSG": "Fix it\n\nI did a mistake.\n# I did a mistake.\n",
}


def test_the_findings_are_those_of_the_command_line(client, cli, tmp_path):
    shown = []
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)
        for found in client.open(tmp_path / name, source, "plaintext").diagnostics():
            line, column = (found["range"]["start"][key] + 1 for key in ("line", "character"))
            shown.append((name, line, column, found["message"]))
    printed = json.loads(cli("check", "--format", "json", *SOURCES).stdout)
    assert sorted(shown) == sorted(
        (f["path"], f["line"], f["column"], f["message"]) for f in printed
    )
    assert {name for name, *_ in shown} == set(SOURCES)


def test_the_markdown_cells_of_a_notebook_follow_its_settings(client, tmp_path):
    (tmp_path / "collolint.toml").write_text('accept = ["strong rain"]')
    notebook = {"uri": (tmp_path / "a.ipynb").as_uri(), "version": 1}

    def cell(name, language, text):
        return {
            "uri": f"vscode-notebook-cell:/a#{name}",
            "languageId": language,
            "version": 1,
            "text": text,
        }

    def change(**cells):
        params = {"notebookDocument": notebook, "change": {"cells": cells}}
        client.notify("notebookDocument/didChange", params)

    def counts(number):
        pushes = [client.notice(PUBLISH) for _ in range(number)]
        return {push["uri"].partition("#")[2]: len(push["diagnostics"]) for push in pushes}

    prose = cell("prose", "markdown", WRONG + "\nWe had strong rain.")
    added = cell("added", "markdown", WRONG)
    opening = {
        "notebookDocument": notebook | {"notebookType": "jupyter-notebook", "cells": []},
        "cellTextDocuments": [prose, cell("code", "python", f"# {WRONG}")],
    }
    client.notify("notebookDocument/didOpen", opening)
    assert counts(2) == {"prose": 1, "code": 0}
    edit = {
        "document": {"uri": prose["uri"], "version": 2},
        "changes": [{"text": f"{WRONG}\n" * 2}],
    }
    change(textContent=[edit])
    assert counts(1) == {"prose": 2}
    array = {"start": 0, "deleteCount": 1}
    change(structure={"array": array, "didOpen": [added], "didClose": [{"uri": prose["uri"]}]})
    assert counts(2) == {"prose": 0, "added": 1}
    closing = {
        "notebookDocument": notebook,
        "cellTextDocuments": opening["cellTextDocuments"] + [added],
    }
    client.notify("notebookDocument/didClose", closing)
    assert counts(2) == {"code": 0, "added": 0}


def test_a_client_that_pulls_gets_the_same_findings_and_no_pushes(start, client, saved):
    puller = start(capabilities=PULLS)
    assert "diagnosticProvider" in puller.capabilities
    assert "diagnosticProvider" not in client.capabilities
    buffer = puller.open(saved, WRONG)
    first = buffer.pull()
    assert first["items"] == client.open(saved, WRONG).diagnostics()
    assert buffer.pull(previousResultId=first["resultId"])["kind"] == "unchanged"

    saved.with_name("collolint.toml").write_text('accept = ["do mistake"]')
    puller.notice("workspace/diagnostic/refresh")
    assert buffer.pull(previousResultId=first["resultId"])["items"] == []
    buffer.replace("I did a mistake", "It depends of the weather")
    assert buffer.flagged(buffer.pull()["items"]) == ["of"]
    buffer.close()
    assert buffer.pull()["items"] == []
    assert puller.unread == []
