"""What the editor at the other end can do, and the messages that we show in it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import uuid4

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from collolint.errors import CollolintError
from collolint.progress import Progress

log = logging.getLogger(__name__)


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server

    @property
    def pulls(self) -> bool:
        """A client that cannot be told to pull again would miss new settings, so it gets pushes."""
        return bool(
            self._has("text_document.diagnostic")
            and self._has("workspace.diagnostics.refresh_support")
        )

    @property
    def reads_markdown(self) -> bool:
        return types.MarkupKind.Markdown in (self._has("text_document.hover.content_format") or ())

    @property
    def checks_versions(self) -> bool:
        return bool(self._has("workspace.workspace_edit.document_changes"))

    def warn(self, message: str) -> None:
        # VS Code reads "[text](command:...)" in a message as a link, and ours can quote a file.
        text = f"collolint: {message}".replace("](", "] (")
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, text))

    @asynccontextmanager
    async def progress(self) -> AsyncIterator[Progress]:
        """Yield a callback for any thread. Nothing shows unless it is called."""
        loop = asyncio.get_running_loop()
        reports: asyncio.Queue[tuple[str, int] | None] = asyncio.Queue()

        def report(task: str, share: float) -> None:
            loop.call_soon_threadsafe(reports.put_nowait, (task, round(100 * share)))

        showing = asyncio.create_task(self._show(reports))
        try:
            yield report
        finally:
            reports.put_nowait(None)
            with suppress(JsonRpcException):  # The client may decline to show a bar.
                await showing

    async def _show(self, reports: asyncio.Queue[tuple[str, int] | None]) -> None:
        if (shown := await reports.get()) is None:
            return
        if not self._has("window.work_done_progress"):
            message = types.ShowMessageParams(types.MessageType.Info, f"collolint: {shown[0]}")
            self._server.window_show_message(message)
            return
        bar, token = self._server.work_done_progress, str(uuid4())
        await bar.create_async(token)
        begin = types.WorkDoneProgressBegin("collolint", message=shown[0], percentage=shown[1])
        bar.begin(token, begin)
        while report := await reports.get():
            if report != shown:
                bar.report(
                    token, types.WorkDoneProgressReport(message=report[0], percentage=report[1])
                )
            shown = report
        bar.end(token, types.WorkDoneProgressEnd())

    def _has(self, capability: str) -> Any:
        return get_capability(self._server.client_capabilities, capability)


def describe(error: Exception) -> str:
    """Return a line for the user. An error that is our own fault also goes to the log."""
    if isinstance(error, CollolintError):
        return str(error)
    log.error("Internal error", exc_info=error)
    return f"internal error ({type(error).__name__}); the server's log has the details"
