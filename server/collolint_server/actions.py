"""Code actions: replace, ignore, accept, and fix all."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from lsprotocol import types
from lsprotocol.types import CodeActionKind
from pygls.exceptions import JsonRpcContentModified

from collolint.documents.document import disjoint
from collolint.findings import Edit, Finding
from collolint.formats import ignore_edit
from collolint_server.diagnostics import typed_diagnostic
from collolint_server.document import Document
from collolint_server.editor import Editor
from collolint_server.options import Options

ACCEPT = "collolint.accept"
FIX_ALL = f"{CodeActionKind.SourceFixAll.value}.collolint"
KINDS = [CodeActionKind.QuickFix.value, FIX_ALL]
MOST_FINDINGS = 25  # In one selection; a longer menu would be of no use.


@dataclass(frozen=True)
class Actions:
    document: Document
    editor: Editor
    options: Options

    async def offered(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        only = params.context.only

        def is_wanted(kind: str) -> bool:
            return not only or any(kind == k or kind.startswith(k + ".") or not k for k in only)

        document, source = self.document, self.document.text.source
        await document.checked()
        touched = document.blocks.touching(*document.text.span(params.range))
        actions: list[types.CodeAction] = []
        if touched and document.review and is_wanted(CodeActionKind.QuickFix):
            format_name = document.review.format_name
            comment = await asyncio.to_thread(ignore_edit, source, format_name, touched[0].start)
            for finding in touched[:MOST_FINDINGS]:
                actions += self._for_finding(finding, comment if finding is touched[0] else None)
        if document.text.source is not source:
            raise JsonRpcContentModified()
        # Editors ask at each move of the cursor, and mark any line that has an action.
        if is_wanted(FIX_ALL) and (only or touched):
            actions += self._fix_all()
        return actions

    def _for_finding(self, finding: Finding, comment: Edit | None) -> Iterator[types.CodeAction]:
        document, pair = self.document, str(finding.usage.pair)
        shown = [typed_diagnostic(finding, document.text, self.options)]

        def action(title: str, **parts: Any) -> types.CodeAction:
            return types.CodeAction(title, CodeActionKind.QuickFix, shown, **parts)

        for rank, suggestion in enumerate(finding.suggestions):
            title = f'Change "{finding.text}" to "{suggestion.text}"'
            yield action(title, edit=self._edit(suggestion.edits), is_preferred=rank == 0)
        if comment:
            yield action("Ignore here", edit=self._edit([comment]))
        for scope, where in (("project", "in this project"), ("user", "everywhere")):
            if scope == "user" or document.place.path or document.place.root:
                title = f'Accept "{pair}" {where}'
                argument = {"uri": document.uri, "pair": pair, "scope": scope}
                yield action(title, command=types.Command(title, ACCEPT, arguments=[argument]))

    def _fix_all(self) -> Iterator[types.CodeAction]:
        findings = self.document.blocks.touching(0, len(self.document.text.source))
        if edits := _safe_edits(findings):
            yield types.CodeAction(
                "Apply all safe collolint fixes", FIX_ALL, edit=self._edit(edits)
            )

    def _edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        document = self.document
        changes = [
            types.TextEdit(document.text.range(e.start, e.end), e.text) for e in disjoint(edits)
        ]
        if not self.editor.checks_versions:
            return types.WorkspaceEdit({document.uri: changes})
        target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, changes)])


def _safe_edits(findings: list[Finding]) -> list[Edit]:
    """A fix can span several words. Of two that overlap, only the surer one is made."""
    edits: list[Edit] = []
    taken: set[int] = set()
    for finding in sorted(findings, key=lambda finding: -finding.confidence):
        if finding.fixable:
            fix = finding.suggestions[0].edits
            span = range(min(edit.start for edit in fix), max(edit.end for edit in fix))
            if taken.isdisjoint(span):
                taken.update(span)
                edits += fix
    return edits
