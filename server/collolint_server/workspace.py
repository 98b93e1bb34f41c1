"""The open documents, kept in step with the editor and the disk."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from collolint.errors import CollolintError
from collolint_server.diagnostics import diagnostics
from collolint_server.document import Document, format_of
from collolint_server.editor import Editor
from collolint_server.options import Options
from collolint_server.places import Place
from collolint_server.projects import Project, Projects
from collolint_server.review import Review
from collolint_server.uris import is_for_writing, key_of, path_of

POLL_SECONDS = 1.0


class Workspace:
    def __init__(self, server: LanguageServer) -> None:
        self.editor = Editor(server)
        self.options = Options()
        self._server = server
        self._projects = Projects(self.editor)
        self._documents: dict[str, Document] = {}

    def get(self, uri: str) -> Document | None:
        return self._documents.get(key_of(uri))

    def review(self, uri: str) -> Review | None:
        document = self.get(uri)
        return document.review if document else None

    def place(self, uri: str) -> Place:
        if document := self.get(uri):
            return document.place
        path = path_of(uri)
        known = (place for place in self._places() if place.path == path)
        return next(known, None) or Place(path, self._root(path))

    def project(self, uri: str) -> Project:
        return self._projects.get(self.place(uri).setup)

    def open(self, item: types.TextDocumentItem, notebook_uri: str | None = None) -> None:
        if not is_for_writing(notebook_uri or item.uri):
            return
        place = self.place(notebook_uri or item.uri)
        if reopened := self.get(item.uri):
            reopened.cancel()
        format_name = format_of(item.language_id, place.path, notebook_uri is not None)
        encoding = self._server.workspace.position_encoding or types.PositionEncodingKind.Utf16
        document = Document(item, encoding, place, format_name, self.editor, self._push)
        self._documents[key_of(item.uri)] = document
        document.follow_place(self._projects)
        document.schedule()

    def change(
        self,
        identifier: types.VersionedTextDocumentIdentifier,
        changes: Iterable[types.TextDocumentContentChangeEvent],
    ) -> None:
        if document := self.get(identifier.uri):
            for change in changes:
                document.text.apply(change)
            document.version = identifier.version
            if document.place.is_deleted:  # Someone still writes in it, so it is a new buffer.
                document.place.was_saved = False
                self._follow_places()
            document.schedule()

    def close(self, uri: str) -> None:
        if document := self._documents.pop(key_of(uri), None):
            document.cancel()
            document.review = None
            self._push(document)

    def configure(self, sent: object) -> None:
        before = self.options
        try:
            self.options = Options.read(sent)
        except CollolintError as error:
            self.editor.warn(str(error))
        if self.options != before:
            self._recheck(list(self._documents.values()))

    def note_removed(self, uris: Iterable[str]) -> None:
        """Hear of files or folders that were deleted or renamed, perhaps before we saw them."""
        removed = set(filter(None, map(path_of, uris)))
        for place in self._places():
            if place.path and removed & {place.path, *place.path.parents}:
                place.was_saved = True
        self.reread()

    def reread(self) -> None:
        for place in self._places():
            root = self._root(place.path)
            if root != place.root or place.is_stale():
                place.read(root)
        self._follow_places()

    async def watch_disk(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if await asyncio.to_thread(any, map(Place.is_stale, self._places())):
                self.reread()

    def diagnostics(self, document: Document) -> list[dict[str, Any]]:
        return diagnostics(document.blocks.placed(), document.text, self.options)

    def _follow_places(self) -> None:
        self._recheck([d for d in self._documents.values() if d.follow_place(self._projects)])

    def _recheck(self, documents: list[Document]) -> None:
        for document in documents:
            document.schedule()
        if documents and self.editor.pulls:
            self._server.workspace_diagnostic_refresh(None)

    def _push(self, document: Document) -> None:
        if not self.editor.pulls:
            params = {"uri": document.uri, "version": document.version}
            self._server.protocol.notify(
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
                params | {"diagnostics": self.diagnostics(document)},
            )

    def _places(self) -> set[Place]:
        return {document.place for document in self._documents.values()}

    def _root(self, path: Path | None) -> Path | None:
        """Return the innermost workspace folder that holds a file; with no file, the first."""
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        roots = list(filter(None, map(path_of, uris)))
        if path is None:
            return next(iter(roots), None)
        return next((folder for folder in path.parents if folder in roots), None)
