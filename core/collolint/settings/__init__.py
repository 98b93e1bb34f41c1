"""Settings, which mean the same in the editor, the CLI and CI."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Sensitivity = Literal["low", "normal", "high"]


@dataclass(frozen=True)
class Settings:
    accept: tuple[str, ...] = ()  # Pairs that are never flagged, such as "cut a release".
    skip_relations: tuple[str, ...] = ()
    sensitivity: Sensitivity = "normal"
    context: bool = False
    context_model: str | None = None  # A folder or a name on the hub; the user's choice alone.
    models: tuple[Path, ...] = ()
    learned: Path | None = None  # The file that `collolint learn` wrote for this project.
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    latex_skip_commands: tuple[str, ...] = ()
    latex_skip_environments: tuple[str, ...] = ()
