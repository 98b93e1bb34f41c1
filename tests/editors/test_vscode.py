"""The built .vsix in code-server. COLLOLINT_SCREENSHOT names a file for the README's picture."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

ESSAY = """\
# My first week in Dublin

We had strong rain every day, so I stayed in the library.
Tomorrow we may walk to the coast. It depends of the weather.
On Monday I did a mistake with the bus times and arrived late.
"""
SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.fontSize": 15,
    "editor.hover.above": False,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


class Window:
    def __init__(self, page):
        self.page = page
        self.squiggles = page.locator(".squiggly-warning")
        self.status = page.locator('.statusbar-item[id="collolint.collolint.status"]')

    def run(self, command):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{command}")
        self.page.locator(".quick-input-list").get_by_text(command, exact=True).first.click()

    def open(self, name):
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()

    def point_at_last_squiggle(self):
        boxes = [squiggle.bounding_box() for squiggle in self.squiggles.all()]
        box = max(boxes, key=lambda box: box["y"])
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "essays"
    folder.mkdir()
    (folder / "essay.md").write_text(ESSAY)
    return folder


@pytest.fixture
def launch(program, vsix, tmp_path, project):
    """Start code-server on a loopback port of its choice, and open the project in Chromium."""
    chromium, data = program("chromium"), tmp_path / "data"
    command = [
        program("code-server"),
        "--user-data-dir",
        data,
        "--extensions-dir",
        data / "extensions",
    ]
    (data / "User").mkdir(parents=True)
    (data / "User/settings.json").write_text(json.dumps(SETTINGS))
    # With no marketplace, and the flags below, the editor has no reason to leave this machine.
    environment = os.environ | {"EXTENSIONS_GALLERY": "{}"}
    environment["VSCODE_CLI"] = "1"  # Or it would take PATH from a login shell.
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True)
    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"]
    command += ["--disable-telemetry", "--disable-update-check"]

    def launch(*flags, **variables):
        server = stack.enter_context(
            psutil.Popen(
                [*command, *flags], stdout=subprocess.PIPE, text=True, env=environment | variables
            )
        )
        stack.callback(_end_tree, server)
        address = next(filter(None, (re.search(r"http://127\S+", line) for line in server.stdout)))
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 900, "height": 430}, device_scale_factor=1.5)
        page.set_default_timeout(PATIENCE)
        page.goto(f"{address[0]}?folder={project}")
        return Window(page)

    with ExitStack() as stack:
        yield launch


def _end_tree(server):
    for process in (*server.children(recursive=True), server):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_see_read_fix_restart_and_look_up(launch, project):
    window = launch("--disable-workspace-trust")
    page = window.page
    window.open("essay.md")
    expect(window.squiggles).to_have_count(3)
    expect(window.status.locator(".codicon-check")).to_be_visible()

    window.run("View: Close Primary Side Bar")
    expect(page.locator(".explorer-folders-view")).to_be_hidden()
    page.mouse.move(*window.point_at_last_squiggle(), steps=3)
    hover = page.locator(".monaco-hover:visible")
    expect(hover).to_contain_text(re.compile(r"✓\smake\smistake"))
    if picture := os.environ.get("COLLOLINT_SCREENSHOT"):
        expect(hover).to_contain_text("Quick Fix")
        page.screenshot(path=picture)

    page.mouse.click(*window.point_at_last_squiggle())
    page.keyboard.press("Control+.")
    expect(page.locator(".action-widget .focused")).to_contain_text('Change "did" to "made"')
    page.keyboard.press("Enter")
    expect(page.locator(".view-lines").first).to_contain_text(re.compile(r"I\smade\sa\smistake"))
    expect(window.squiggles).to_have_count(2)

    (project / "collolint.toml").write_text('accept = ["strong rain"]')
    expect(window.squiggles).to_have_count(1)

    [before] = _language_servers()
    window.run("collolint: Restart Server")
    before.wait(PATIENCE / 1000)
    expect(window.status.locator(".codicon-check")).to_be_visible()
    expect(window.squiggles).to_have_count(1)

    window.run("collolint: Look Up Word")
    expect(page.locator(".quick-input-message")).to_contain_text("words that go with")
    page.locator(".quick-input-box input").fill("decisions")
    page.keyboard.press("Enter")
    expect(page.locator(".editor-group-container").last).to_contain_text(
        re.compile(r"decision\W+make")
    )


def _language_servers():
    children = psutil.Process().children(recursive=True)
    home = os.environ["XDG_DATA_HOME"]
    return [
        c
        for c in children
        if c.cmdline()[-1:] == ["serve"] and c.environ().get("XDG_DATA_HOME") == home
    ]


def test_a_workspace_chooses_the_program_only_once_it_is_trusted(launch, project, tmp_path):
    mark, launcher = tmp_path / "ran", project / ".venv/bin/collolint"
    launcher.parent.mkdir(parents=True)
    launcher.write_text(f'#!/bin/sh\ntouch "{mark}"\nexec "{shutil.which("collolint")}" "$@"\n')
    launcher.chmod(0o755)
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text(json.dumps({"collolint.path": str(launcher)}))
    cell = {"cell_type": "markdown", "metadata": {}, "source": "I did a mistake."}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    (project / "notes.ipynb").write_text(json.dumps(notebook))
    others = [f for f in os.get_exec_path() if not Path(f, "collolint").exists()]

    window = launch(PATH=os.pathsep.join([".venv/bin", *others]))
    page = window.page
    expect(page.locator(".notifications-toasts")).to_contain_text("pip install .")
    expect(window.status.locator(".codicon-warning")).to_be_visible()
    assert not mark.exists()

    (project / ".vscode/settings.json").unlink()  # Leaves the workspace's environment to be found.
    window.run("Workspaces: Manage Workspace Trust")
    page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
    expect(window.status.locator(".codicon-check")).to_be_visible()
    assert mark.exists()

    page.locator(".monaco-modal-editor-block .codicon-close").first.click()
    window.open("notes.ipynb")
    expect(page.locator('.statusbar-item[id="status.problems"]')).to_have_text(re.compile(r"0\s+1"))
