"""Run the server on standard input and output, and end the process when the editor is done."""

import asyncio
import gc
import logging
import os
import sys
import threading
from typing import BinaryIO, NoReturn

from pygls.io_ import StdinAsyncReader, StdoutWriter, run_async

from collolint_server.server import Server

_HEADER = b"Content-Length:"
_MOST_MESSAGE_BYTES = 2**28


class _Reader(StdinAsyncReader):
    """Finds the next message after one whose length was wrong."""

    async def readline(self) -> bytes:
        line = await super().readline()
        return line[max(line.rfind(_HEADER), 0) :]

    async def readexactly(self, n: int) -> bytes:
        return await super().readexactly(n) if n <= _MOST_MESSAGE_BYTES else b" "


class _Writer(StdoutWriter):
    def write(self, data: bytes) -> None:
        try:
            super().write(data)
        except OSError:
            _end(1)


def serve() -> NoReturn:
    logging.basicConfig(format="collolint: %(message)s", level=logging.WARNING)
    # Python's usual 5 ms would be added to each step of an answer while a check runs.
    sys.setswitchinterval(0.001)
    server = Server(on_exit=_end)
    # Each full collection would otherwise walk all the protocol's types, in the midst of typing.
    gc.freeze()
    gc.set_threshold(20_000)
    server.protocol.set_writer(_Writer(_claim_stdout()))
    with asyncio.Runner() as runner:
        try:
            runner.run(run_async(threading.Event(), _Reader(sys.stdin.buffer), server.protocol))
        except KeyboardInterrupt:
            _end(130)
        _end(server.exit_status)


def _claim_stdout() -> BinaryIO:
    """Keep standard output for the protocol. What any library prints goes to the log instead."""
    private = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return private


def _end(status: int) -> NoReturn:
    # An ordinary exit would wait for the threads that read input, check or download.
    os._exit(status)
