"""The language server: which message leads to what."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import psutil
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from collolint.errors import CollolintError
from collolint_server import actions
from collolint_server.completion import completions
from collolint_server.hover import entry, hover
from collolint_server.markup import Markup
from collolint_server.protocol import Protocol
from collolint_server.synchronisation import synchronise
from collolint_server.workspace import POLL_SECONDS, Workspace

LOOK_UP = "collolint.lookup"
log = logging.getLogger(__name__)


class Server(LanguageServer):
    def __init__(self, on_exit: Callable[[int], None]) -> None:
        cells = types.NotebookDocumentFilterWithCells([types.NotebookCellLanguage("markdown")], "*")
        notebooks = types.NotebookDocumentSyncOptions([cells])
        super().__init__(
            "collolint",
            version("collolint"),
            notebook_document_sync=notebooks,
            protocol_cls=Protocol,
        )
        self.documents = Workspace(self)
        self.exit_status = 1
        self.on_exit = on_exit
        self.watchers: list[asyncio.Task[None]] = []

        synchronise(self, self.documents)
        self.feature(types.INITIALIZE)(_initialize)
        self.feature(types.SHUTDOWN)(_shutdown)
        self.feature(types.EXIT)(_exit)
        self.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
        self.feature(types.TEXT_DOCUMENT_COMPLETION)(_complete)
        self.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(actions.KINDS))(_act)
        self.command(actions.ACCEPT)(_accept)
        self.command(LOOK_UP)(_look_up)

    def report_server_error(self, error: Exception, source: object) -> None:
        log.error("%s", error)


def _initialize(server: Server, params: types.InitializeParams) -> None:
    if server.documents.editor.pulls:
        options = types.DiagnosticOptions(False, False, identifier="collolint")
        server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(_pull)
    server.documents.configure(params.initialization_options)
    server.watchers.append(asyncio.create_task(server.documents.watch_disk()))
    # From inside a container, the editor's process cannot be seen.
    if params.process_id and psutil.pid_exists(params.process_id):
        server.watchers.append(asyncio.create_task(_end_with(server, params.process_id)))


async def _end_with(server: Server, editor_process: int) -> None:
    while psutil.pid_exists(editor_process):
        await asyncio.sleep(POLL_SECONDS)
    server.on_exit(server.exit_status)


def _shutdown(server: Server, params: None) -> None:
    server.exit_status = 0


def _exit(server: Server, params: None) -> None:
    server.on_exit(server.exit_status)


async def _pull(server: Server, params: types.DocumentDiagnosticParams) -> dict[str, Any]:
    if document := server.documents.get(params.text_document.uri):
        await document.checked()
    if document is None or document is not server.documents.get(document.uri):
        return {"kind": "full", "items": []}
    result_id = str(document.revision)
    if result_id == params.previous_result_id:
        return {"kind": "unchanged", "resultId": result_id}
    return {"kind": "full", "resultId": result_id, "items": server.documents.diagnostics(document)}


async def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    workspace = server.documents
    if review := workspace.review(params.text_document.uri):
        with suppress(CollolintError):  # The check reports it, once.
            dictionary = await review.read_at(params.position)
            offset, markup = (
                review.text.offset(params.position),
                Markup(workspace.editor.reads_markdown),
            )
            return hover(review, offset, dictionary, markup, workspace.options)
    return None


async def _complete(server: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    is_asked = (
        not params.context or params.context.trigger_kind == types.CompletionTriggerKind.Invoked
    )
    if is_asked and (review := server.documents.review(params.text_document.uri)):
        with suppress(CollolintError):
            dictionary = await review.project.dictionary()
            await review.mask()
            return completions(review, review.text.offset(params.position), dictionary.checker)
    return []


async def _act(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    workspace = server.documents
    if (document := workspace.get(params.text_document.uri)) is None:
        return []
    return await actions.Actions(document, workspace.editor, workspace.options).offered(params)


def _accept(server: Server, *arguments: Any) -> None:
    from collolint_server.accepting import accept  # Its TOML writer is seldom needed.

    match arguments:
        case [{"uri": str(uri), "pair": str(pair), "scope": "project" | "user" as scope}]:
            try:
                accept(pair, server.documents.place(uri) if scope == "project" else None)
            except CollolintError as error:
                raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
            server.documents.reread()
        case _:
            raise JsonRpcInvalidParams(
                f'{actions.ACCEPT} needs the argument {{"uri", "pair", "scope": "project"|"user"}}'
            )


async def _look_up(server: Server, *arguments: Any) -> str | None:
    match arguments:
        case [{"word": str(word)} as fields] if isinstance(uri := fields.get("uri") or "", str):
            return entry(word, await server.documents.project(uri).dictionary(), Markup(True))
    raise JsonRpcInvalidParams(f'{LOOK_UP} needs the argument {{"word"}}, with "uri" if wanted')
