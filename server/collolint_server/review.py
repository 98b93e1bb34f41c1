"""Keep one text's findings up to date under one project's settings."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from lsprotocol import types

from collolint.checker import Checker
from collolint.formats.incremental import MaskedText
from collolint_server.blocks import BATCH_CHARACTERS, Block, Blocks
from collolint_server.difference import difference
from collolint_server.projects import Dictionary, Project
from collolint_server.text import Text

# One thread each: a cancelled job runs to its end, and must not overlap with its successor.
# A hover needs the quick one, so it never queues behind the context model or a huge block.
_QUICK, _SLOW = ThreadPoolExecutor(1, "quick"), ThreadPoolExecutor(1, "slow")


class Review:
    def __init__(self, text: Text, format_name: str, project: Project) -> None:
        self.format_name, self.project = format_name, project
        self.blocks = Blocks()
        self.text = text
        self._source_of_blocks = ""
        self._masked_text: MaskedText | None = None

    async def mask(self) -> None:
        """Bring the blocks up to the newest text."""
        while (source := self.text.source) is not self._source_of_blocks:
            masked = await asyncio.wrap_future(_QUICK.submit(self._remask, source))
            if source is self.text.source:
                self.blocks.update(masked)
                self._source_of_blocks = source

    async def judge(self) -> None:
        """Check the blocks that changed. What is done before a cancellation is kept."""
        await self.mask()
        checker = await self.project.checker()
        for batch in self.blocks.unjudged():
            worker = _QUICK if self._is_quick(batch) else _SLOW
            await asyncio.wrap_future(worker.submit(_judge, checker, batch))

    async def read_at(self, position: types.Position) -> Dictionary:
        """Get ready to answer about one place, without waiting for the whole check."""
        dictionary = await self.project.dictionary()
        await self.mask()
        block = self.blocks.at(self.text.offset(position))
        if block and block.findings is None and self._is_quick([block]):
            await asyncio.wrap_future(_QUICK.submit(_judge, dictionary.checker, [block]))
            await self.mask()
        return dictionary

    def _is_quick(self, batch: list[Block]) -> bool:
        is_small = all(len(block.masked) < BATCH_CHARACTERS for block in batch)
        return is_small and not self.project.setup.settings.context

    def _remask(self, source: str) -> str:
        # An edit that fails leaves no mask, so the next one starts afresh.
        masked_text, self._masked_text = self._masked_text, None
        if masked_text is None:
            masked_text = MaskedText(source, self.format_name, self.project.setup.settings)
        elif masked_text.source != source:
            edit = difference(masked_text.source, source)
            masked_text.edit(edit.start, edit.end, edit.text)
        self._masked_text = masked_text
        return masked_text.masked


def _judge(checker: Checker, batch: list[Block]) -> None:
    if waiting := [block for block in batch if block.findings is None]:
        results = checker.check_masked([block.masked for block in waiting])
        for block, findings in zip(waiting, results, strict=True):
            block.findings = findings
