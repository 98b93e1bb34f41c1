"""A bare client for the real server. It shares no code with it, and can send what is wrong."""

import json
import os
import queue
import re
import subprocess
import sys
import tempfile
import threading
from itertools import count
from pathlib import Path

PUBLISH = "textDocument/publishDiagnostics"
PULLS = {
    "textDocument": {"diagnostic": {}},
    "workspace": {"diagnostics": {"refreshSupport": True}},
}
PATIENCE = 180
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def position(text, offset, encoding="utf-16"):
    *above, line = re.split(r"\r\n|\r|\n", text[:offset])
    codec, width = CODECS[encoding]
    return {"line": len(above), "character": len(line.encode(codec, "surrogatepass")) // width}


def span(text, start, end, encoding="utf-16"):
    return {"start": position(text, start, encoding), "end": position(text, end, encoding)}


def offset_of(text, place, encoding="utf-16"):
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][place["line"]]
    codec, width = CODECS[encoding]
    units = text[start:].encode(codec, "surrogatepass")[: place["character"] * width]
    return start + len(units.decode(codec, "surrogatepass"))


def framed(message):
    body = (
        message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0"} | message).encode()
    )
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


class Client:
    def __init__(self, cwd=None, **environment):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (`stop` closes it.)
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("collolint"), "serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=cwd,
            env=os.environ | environment,
        )
        self.unread = []  # Messages that no one has waited for yet.
        self._arrivals, self._ids, self._buffers = queue.SimpleQueue(), count(1), []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)
        self._log.close()

    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def initialize(self, capabilities=None, **params):
        params = {"processId": None, "rootUri": None, "capabilities": capabilities or {}} | params
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.encoding = self.capabilities["positionEncoding"]
        self.notify("initialized", {})

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None):
        self.write(framed({"method": method, "params": params}))

    def send(self, method, params=None):
        number = next(self._ids)
        self.write(framed({"id": number, "method": method, "params": params}))
        return number

    def reply(self, number):
        return self.wait(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method, params=None):
        reply = self.reply(self.send(method, params))
        assert "error" not in reply, reply
        return reply["result"]

    def refusal(self, method, params=None):
        return self.reply(self.send(method, params))["error"]

    def execute(self, command):
        params = {key: command[key] for key in ("command", "arguments")}
        return self.request("workspace/executeCommand", params)

    def wait(self, is_wanted):
        """Return the first unread message that fits, waiting for it if need be."""
        for index, message in enumerate(self.unread):
            if is_wanted(message):
                return self.unread.pop(index)
        while True:
            message = self._arrivals.get(timeout=PATIENCE)
            assert message, f"the server ended or wrote something else\n{self.log()}"
            if "id" in message and "method" in message:
                self.write(framed({"id": message["id"], "result": None}))
            if is_wanted(message):
                return message
            self.unread.append(message)

    def notice(self, method):
        return self.wait(lambda message: message.get("method") == method).get("params")

    def settle(self):
        """Return once the server has read all that was sent."""
        self.request("textDocument/hover", Buffer.cursor_in("untitled:none"))

    def open(self, where, text, language="markdown"):
        buffer = Buffer(self, where.as_uri() if isinstance(where, Path) else where, text)
        item = {"uri": buffer.uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        self._buffers.append(buffer)
        return buffer

    def close_all(self):
        while self._buffers:
            self._buffers.pop().close()
        self.settle()
        self.unread.clear()

    def _read(self):
        output = self.process.stdout
        while length := re.fullmatch(rb"Content-Length: (\d+)\r\n", output.readline()):
            while output.readline().startswith(b"Content-"):
                pass
            self._arrivals.put(json.loads(output.read(int(length[1]))))
        self._arrivals.put(None)


class Buffer:
    """The editor's side of a document."""

    def __init__(self, client, uri, text):
        self.client, self.uri, self.text, self.version = client, uri, text, 1

    @staticmethod
    def cursor_in(uri, place=None):
        return {"textDocument": {"uri": uri}, "position": place or {"line": 0, "character": 0}}

    def close(self):
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def change(self, start, end, text):
        """Make an edit, and return the bytes that tell the server of it."""
        change = {"range": span(self.text, start, end, self.client.encoding), "text": text}
        self.text = self.text[:start] + text + self.text[end:]
        self.version += 1
        identifier = {"uri": self.uri, "version": self.version}
        params = {"textDocument": identifier, "contentChanges": [change]}
        return framed({"method": "textDocument/didChange", "params": params})

    def edit(self, start, end, text):
        self.client.write(self.change(start, end, text))

    def replace(self, old, new):
        start = self.text.index(old)
        self.edit(start, start + len(old), new)

    def apply(self, action):
        for edit in reversed(action["edit"]["changes"][self.uri]):
            self.edit(*self._offsets(edit["range"]), edit["newText"])

    def diagnostics(self):
        """Wait for the next push about this version."""

        def is_ours(message):
            params = message["params"] if message.get("method") == PUBLISH else {}
            return (params.get("uri"), params.get("version")) == (self.uri, self.version)

        return self.client.wait(is_ours)["params"]["diagnostics"]

    def flagged(self, diagnostics=None):
        diagnostics = self.diagnostics() if diagnostics is None else diagnostics
        return [self.text[slice(*self._offsets(each["range"]))] for each in diagnostics]

    def pull(self, **params):
        params["textDocument"] = {"uri": self.uri}
        return self.client.request("textDocument/diagnostic", params)

    def cursor(self, offset):
        return self.cursor_in(self.uri, position(self.text, offset, self.client.encoding))

    def hover(self, word):
        result = self.client.request("textDocument/hover", self.cursor(self.text.index(word)))
        return result and result["contents"]["value"]

    def completions(self, **context):
        params = self.cursor(len(self.text)) | ({"context": context} if context else {})
        return [item["label"] for item in self.client.request("textDocument/completion", params)]

    def selection(self, start, end, **context):
        return {
            "textDocument": {"uri": self.uri},
            "range": span(self.text, start, end, self.client.encoding),
            "context": {"diagnostics": [], **context},
        }

    def actions(self, start, end=None, **context):
        params = self.selection(start, start if end is None else end, **context)
        return {a["title"]: a for a in self.client.request("textDocument/codeAction", params)}

    def _offsets(self, between):
        return [
            offset_of(self.text, between[end], self.client.encoding) for end in ("start", "end")
        ]
