import subprocess
import sys

import pytest
from lsp_client import PATIENCE, Client, framed

WRONG = "I did a mistake.\n"


def test_standard_output_carries_only_the_protocol(tmp_path):
    # Stands for a library that prints, on Python's level and below it.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "def chatter(event, arguments):\n"
        "    if event == 'open' and str(arguments[0]).endswith('.model'):\n"
        "        print('loading', flush=True); os.write(1, b'still loading')\n"
        "sys.addaudithook(chatter)\n"
    )
    with Client(PYTHONPATH=str(tmp_path)) as client:
        client.initialize()
        assert client.open("untitled:a", WRONG).flagged() == ["did"]
        assert "loading\nstill loading" in client.log()


def test_exit_after_shutdown_gives_status_0(start):
    client = start()
    client.open("untitled:a", WRONG)
    assert client.request("shutdown") is None
    assert client.refusal("shutdown")["code"] == -32600
    client.notify("exit")
    assert (client.process.wait(PATIENCE), client.log()) == (0, "")


def test_exit_without_shutdown_gives_status_1(start):
    client = start()
    client.notify("exit")
    assert client.process.wait(PATIENCE) == 1


def test_the_server_ends_with_the_editor_even_if_its_pipes_stay_open(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = start(processId=editor.pid)
        editor.kill()
    assert client.process.wait(PATIENCE) == 1


@pytest.mark.parametrize("pipe", ["stdin", "stdout"])
def test_a_closed_pipe_ends_the_server_quietly(pipe):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(["collolint", "serve"], **pipes) as server:
        server.stdin.write(
            framed({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        )
        server.stdin.flush()
        getattr(server, pipe).close()
        assert server.wait(PATIENCE) == 1
        assert server.stderr.read() == b""


def test_a_request_before_initialize_is_refused():
    with Client() as client:
        assert client.refusal("shutdown")["code"] == -32002
        client.initialize()


@pytest.mark.parametrize(
    "data",
    [
        *map(framed, (b"{", b"[]", b"null", b"\xff\xfe", b'{"id": 1}', b"[" * 100_000)),
        framed({"method": "textDocument/didOpen", "params": {"textDocument": 3}}),
        framed({"method": "textDocument/didChange"}),
        framed({"method": "$/cancelRequest"}),
        framed({"method": "unknown/method", "params": {}}),
        framed({"id": "never sent", "result": None}),
        b"not a header\r\n\r\n",
        b'Content-Length: 2\r\n\r\n{"too": "long"}',
        b"Content-Length: 99999999999999999999\r\n\r\n{}",
    ],
    ids=range(14),
)
def test_a_malformed_message_does_not_end_the_server(client, data):
    client.write(data)
    assert client.open("untitled:a", WRONG).flagged() == ["did"]


def test_a_malformed_request_gets_an_error(client):
    assert client.refusal("textDocument/hover", {"position": "here"})["code"] == -32602
    assert client.refusal("unknown/method", {})["code"] == -32601
