"""Where a masked language model comes from: the hub or a folder."""

import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from collolint.errors import ModelError
from collolint.progress import Progress

DEFAULT_MODEL = "FacebookAI/roberta-base"
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
WHAT_IS_NEEDED = f"a context model is a folder or a name on huggingface.co with {', '.join(FILES)}"


@dataclass(frozen=True)
class Folder:
    name: str

    def version(self) -> str:
        """Changes when a file does."""
        files = [Path(self.name, file) for file in FILES]
        if missing := [file.name for file in files if not file.is_file()]:
            raise ModelError(f"{self.name}: has no {' or '.join(missing)}; {WHAT_IS_NEEDED}")
        return repr([(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)])

    def fetch(self, file: str, progress: Progress) -> Path:
        return Path(self.name, file)


@dataclass(frozen=True)
class HubModel:
    name: str

    def version(self) -> str:
        """Never changes: to ask for a newer one would be to use the network."""
        return "main"

    def fetch(self, file: str, progress: Progress) -> Path:
        """Download a file, unless the hub's own cache has it."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
        from tqdm import tqdm

        task, share = f"Downloading {self.name}", 0.0

        class Reporter(tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(**options | {"file": io.StringIO(), "disable": False})

            def display(self, *_: Any, **__: Any) -> None:
                nonlocal share
                if self.total and file == WEIGHTS:
                    share = max(share, min(self.n / self.total, 1))  # There may be two bars.
                    progress(task, share)

        try:
            if isinstance(cached := try_to_load_from_cache(self.name, file), str):
                return Path(cached)
            progress(task, 0)
            return Path(hf_hub_download(self.name, file, tqdm_class=Reporter))
        except Exception as error:  # Its two transports each have errors of their own.
            raise ModelError(
                f"cannot download {file} of the context model {self.name} ({first_line(error)}); "
                f"check the name and the connection, or put {', '.join(FILES)} in a folder "
                "and name that in the context_model setting"
            ) from error


Source = Folder | HubModel


def find_source(name: str | None) -> Source:
    if name is None:
        return HubModel(DEFAULT_MODEL)
    if name and (folder := Path(name)).is_dir():
        return Folder(str(folder.resolve()))
    if HUB_NAME.fullmatch(name) and not Path(name).exists():
        return HubModel(name)
    raise ModelError(f"{name}: no such folder; {WHAT_IS_NEEDED}")


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
