"""An open document, with the one pending check that each edit replaces."""

import asyncio
from collections.abc import Callable
from itertools import count
from pathlib import Path

from lsprotocol import types

from collolint.formats import format_for_language, format_for_path
from collolint_server.blocks import Blocks
from collolint_server.editor import Editor, describe
from collolint_server.places import Place
from collolint_server.projects import Projects
from collolint_server.review import Review
from collolint_server.text import Text

# Seconds of quiet before a check, so that a burst of edits makes one. A context check is dearer.
PAUSE, CONTEXT_PAUSE = 0.004, 0.2
_revisions = count()


class Document:
    def __init__(
        self,
        item: types.TextDocumentItem,
        encoding: str,
        place: Place,
        format_name: str | None,
        editor: Editor,
        on_checked: Callable[["Document"], None],
    ) -> None:
        self.uri, self.version = item.uri, item.version
        self.text = Text(item.text, encoding)
        self.place, self._format_name = place, format_name
        self.review: Review | None = None  # None for a document that is not to be checked.
        self.revision = next(_revisions)  # Changes with anything that bears on the diagnostics.
        self._editor, self._on_checked = editor, on_checked
        self._task: asyncio.Task[None] | None = None
        self._fault = ""

    @property
    def blocks(self) -> Blocks:
        return self.review.blocks if self.review and not self._fault else Blocks()

    def follow_place(self, projects: Projects) -> bool:
        """Take up the settings that the place has now. Say whether that changed anything."""
        before, place = self.review, self.place
        if self._format_name is None or place.is_excluded or place.is_deleted:
            self.review = None
        elif before is None or before.project.setup != place.setup:
            self.review = Review(self.text, self._format_name, projects.get(place.setup))
        return self.review is not before

    def schedule(self) -> None:
        self.cancel()
        self.revision = next(_revisions)
        self._task = asyncio.create_task(self._check())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def checked(self) -> None:
        """Wait until the findings are those of the newest text."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def _check(self) -> None:
        await asyncio.sleep(CONTEXT_PAUSE if self.place.setup.settings.context else PAUSE)
        try:
            if self.review:
                await self.review.judge()
            self._fault = ""
        except Exception as error:
            fault = describe(error)
            if fault != self._fault:
                name = self.place.path.name if self.place.path else self.uri
                self._editor.warn(f"{name} is not checked: {fault}")
            self._fault = fault
        self._on_checked(self)


def format_of(language: str, path: Path | None, is_cell: bool) -> str | None:
    """A file's name decides, as on the command line. Of a notebook, only Markdown is read."""
    if is_cell:
        return "markdown" if language == "markdown" else None
    return (path and format_for_path(path)) or format_for_language(language) or "text"
