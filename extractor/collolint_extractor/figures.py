"""A Matplotlib figure that is bound for a file."""

from pathlib import Path

from collolint.atomic import replacing
from collolint.errors import CollolintError, missing_extra


class FigureFile:
    """Make it before any slow work, so that a missing extra or a bad name costs no time."""

    def __init__(self, path: Path, size: tuple[float, float] | None = None) -> None:
        try:
            from matplotlib.figure import Figure
        except ImportError as error:
            raise missing_extra("--plot", "plot") from error
        self.figure, self._path = Figure(size, layout="constrained"), path
        self._type = path.suffix.lower().removeprefix(".")
        if self._type not in self.figure.canvas.get_supported_filetypes():
            raise CollolintError(f"{path}: give the plot a name that ends in .png, .svg or .pdf")

    def write(self) -> None:
        with replacing(self._path) as file:
            self.figure.savefig(file, format=self._type, dpi=150)
