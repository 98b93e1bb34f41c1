"""Draw a pair's counts by distance."""

from collections.abc import Sequence
from pathlib import Path

from collolint_extractor.figures import FigureFile
from collolint_extractor.lookups import Reading

USUAL, OTHER, PEAK = "#1f5fa8", "#a9c0dc", "#c0392b"


def plot_readings(readings: Sequence[Reading], path: Path) -> None:
    file = FigureFile(path, (6.4, 3.6 * len(readings)))
    for axes, reading in zip(
        file.figure.subplots(len(readings), squeeze=False)[:, 0], readings, strict=True
    ):
        distances, peak = list(reading.by_distance), reading.scores["peak"]
        colours = [
            USUAL if distance in reading.usual_distances else OTHER for distance in distances
        ]
        axes.bar(distances, list(reading.by_distance.values()), color=colours)
        axes.axhline(peak, color=PEAK, linestyle="--", label=f"peak {peak:,.1f}")
        axes.set(
            title=f"{reading.pair} ({reading.pair.relation.label})",
            xlabel=f"distance from {reading.base} to {reading.collocate}",
            ylabel="count",
            xticks=distances,
        )
        axes.legend()
    file.write()
