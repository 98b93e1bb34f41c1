"""Load the models for a setup, away from the event loop."""

import asyncio
import gc
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from collolint.checker import Checker
from collolint.learned import Learned
from collolint.settings import Settings
from collolint_server.editor import Editor, describe
from collolint_server.places import Setup


@dataclass(frozen=True)
class Dictionary:
    """What hover and completion read. It is ready long before a context model has downloaded."""

    checker: Checker
    learned: Learned

    @classmethod
    def load(cls, settings: Settings) -> "Dictionary":
        gc.collect()  # Frees the checker that this one replaces.
        learned = Learned.load(settings.learned) if settings.learned else Learned()
        return cls(Checker(replace(settings, context=False)), learned)


class Project:
    def __init__(self, setup: Setup, editor: Editor) -> None:
        self.setup, self._editor = setup, editor
        self._dictionary = asyncio.create_task(self._load_dictionary())
        self._checker = asyncio.create_task(self._load_checker())

    async def dictionary(self) -> Dictionary:
        return await asyncio.shield(self._dictionary)

    async def checker(self) -> Checker:
        return await asyncio.shield(self._checker)

    async def _load_dictionary(self) -> Dictionary:
        fault, settings = self.setup.fault, self.setup.settings
        try:
            dictionary = await asyncio.to_thread(Dictionary.load, settings)
        except Exception as error:
            fault, settings = describe(error), replace(settings, models=(), learned=None)
            dictionary = await asyncio.to_thread(Dictionary.load, settings)
            self._editor.warn(f"{fault}. Checking goes on with the bundled model alone.")
        if self.setup.fault:
            self._editor.warn(f"{fault}. Checking goes on with the default settings.")
        return dictionary

    async def _load_checker(self) -> Checker:
        embedded = (await self._dictionary).checker
        if self.setup.settings.context:
            settings = replace(embedded.settings, context=True)
            try:
                async with self._editor.progress() as progress:
                    return await asyncio.to_thread(Checker, settings, progress)
            except Exception as error:
                self._editor.warn(f"{describe(error)}. Checking goes on without the context model.")
        return embedded


class Projects:
    """A project lasts while a document uses it, and the newest also after that."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._loaded: WeakValueDictionary[Setup, Project] = WeakValueDictionary()

    def get(self, setup: Setup) -> Project:
        self._newest = self._loaded.get(setup) or Project(setup, self._editor)
        return self._loaded.setdefault(setup, self._newest)
