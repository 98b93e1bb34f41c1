import os
import select
import subprocess
import time
from pathlib import Path

import pyte
import pytest

pty = pytest.importorskip("pty", reason="Helix is driven through a Unix terminal")
COLUMNS, LINES = 120, 30


class Terminal:
    def __init__(self, descriptor):
        self._descriptor, self._screen = descriptor, pyte.Screen(COLUMNS, LINES)
        self._stream = pyte.ByteStream(self._screen)

    def press(self, keys, until):
        """Type, then wait for a text to show."""
        os.write(self._descriptor, keys.encode())
        deadline = time.monotonic() + 120
        while until not in (shown := "\n".join(self._screen.display)):
            assert time.monotonic() < deadline, f"never saw {until!r} in\n{shown}"
            if select.select([self._descriptor], [], [], 0.1)[0]:
                output = os.read(self._descriptor, 65536)
                if b"\x1b[c" in output:  # Helix asks what terminal this is, and waits.
                    os.write(self._descriptor, b"\x1b[?6c")
                self._stream.feed(output)


def test_see_read_and_fix_with_the_documented_settings(program, documented, tmp_path):
    import termios

    settings = Path(os.environ["XDG_CONFIG_HOME"], "helix/languages.toml")
    settings.parent.mkdir()
    settings.write_text(documented("toml"))
    essay = tmp_path / "essay.md"
    essay.write_text("Café 😀. I did a mistake.\n", encoding="utf-8")
    command = [program("hx"), essay.name]
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (LINES, COLUMNS))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, start_new_session=True, **streams
    ) as helix:
        try:
            terminal = Terminal(ours)
            terminal.press("", until="● 1")
            terminal.press("]d k", until="make mistake")
            terminal.press(" a", until='Change "did" to "made"')
            terminal.press("\r", until="I made a mistake")
            terminal.press(":w\r", until="written")
        finally:
            helix.kill()
            os.close(ours)
            os.close(theirs)
    assert essay.read_text(encoding="utf-8") == "Café 😀. I made a mistake.\n"
