import json
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def neovim(program, documented, tmp_path):
    """Run Neovim with the manual's configuration and a copy of the plugin."""
    shutil.copytree(HERE.parents[1] / "clients/neovim", tmp_path / "clients/neovim")
    configuration = documented("lua").replace("/path/to/collolint", str(tmp_path))
    (tmp_path / "init.lua").write_text(configuration)

    def run(*arguments):
        command = [program("nvim"), "--headless", "-i", "NONE", "-n", "-u", "init.lua", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_see_read_fix_and_accept(neovim, tmp_path):
    essay = "# Notes\n\nCafé 😀😀. I did a *mistake*.\n\nIt depends of the weather.\n"
    (tmp_path / "essay.md").write_text(essay, encoding="utf-8")
    seen = json.loads(neovim("-l", HERE / "neovim_session.lua"))

    assert seen["flagged"] == ["did", "of"]
    assert "✓ make mistake" in seen["hover"]
    assert seen["after_fix"] == ["of"]
    assert (tmp_path / "essay.md").read_text(encoding="utf-8") == essay.replace("did", "made")
    assert not seen["after_accept"]
    assert (tmp_path / "collolint.toml").read_text() == 'accept = ["depend of"]\n'
    assert seen["once_named"] == ["strong"]
    assert "OK collolint, version" in seen["health"]
    assert "ERROR" not in seen["health"]


def test_health_says_how_to_install_a_missing_server(neovim, tmp_path):
    missing = "+lua vim.lsp.config('collolint', { cmd = { 'no-collolint', 'serve' } })"
    neovim(missing, "+checkhealth collolint", "+write report", "+qall!")
    report = (tmp_path / "report").read_text(encoding="utf-8")
    assert "no-collolint was not found" in report
    assert "pip install ." in report


def test_the_help_file_opens(neovim, tmp_path):
    neovim("+helptags clients/neovim/doc", "+help collolint-setup", "+.write line", "+qall!")
    assert (tmp_path / "line").read_text().startswith("SETUP")
