"""Pass the editor's news of documents, notebooks, files and settings on to the workspace."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from collolint_server.workspace import Workspace

_ALL_FILES = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
)


def synchronise(server: LanguageServer, workspace: Workspace) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        workspace.open(params.text_document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        workspace.change(params.text_document, params.content_changes)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        workspace.close(params.text_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def notebook_opened(params: types.DidOpenNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            workspace.open(cell, params.notebook_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def notebook_changed(params: types.DidChangeNotebookDocumentParams) -> None:
        if (cells := params.change.cells) is None:
            return
        if cells.structure:
            for removed in cells.structure.did_close or ():
                workspace.close(removed.uri)
            for added in cells.structure.did_open or ():
                workspace.open(added, params.notebook_document.uri)
        for content in cells.text_content or ():
            workspace.change(content.document, content.changes)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def notebook_closed(params: types.DidCloseNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            workspace.close(cell.uri)

    @server.feature(types.WORKSPACE_DID_DELETE_FILES, _ALL_FILES)
    def deleted(params: types.DeleteFilesParams) -> None:
        workspace.note_removed(file.uri for file in params.files)

    @server.feature(types.WORKSPACE_DID_RENAME_FILES, _ALL_FILES)
    def renamed(params: types.RenameFilesParams) -> None:
        workspace.note_removed(file.old_uri for file in params.files)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        deletions = (c.uri for c in params.changes if c.type == types.FileChangeType.Deleted)
        workspace.note_removed(deletions)

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configured(params: types.DidChangeConfigurationParams) -> None:
        workspace.configure(params.settings)
        workspace.reread()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def disk_changed(
        params: types.DidSaveTextDocumentParams | types.DidChangeWorkspaceFoldersParams,
    ) -> None:
        workspace.reread()
