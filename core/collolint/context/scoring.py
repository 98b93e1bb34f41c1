"""Score windows with as few passes of the model as they allow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from collolint.arrays import Floats
from collolint.context.gaps import Scores
from collolint.context.runtime import RUNTIME_VERSION, Network, Session, saturates
from collolint.context.windows import WIDEST_HOLE, WINDOW, Pieces, Splitter, Window
from collolint.cores import usable_cores
from collolint.model.arrayfile import ArrayFile

METHOD = 2  # Raise it when scores change, so that cached ones are dropped.
BATCH_PIECES = 320
MOST_THREADS = 8
OTHER_PIECES_WEIGHT = 0.2
IMPOSSIBLE = -100.0  # The score of an option with no pieces, which a mask cannot stand for.


@dataclass
class Pass:
    """One sequence for the model to read: a window with `width` masks in its hole."""

    left: Pieces
    right: Pieces
    width: int
    fillings: dict[Pieces, float] = field(default_factory=dict)
    best: float = 0
    entropy: float = 0

    def read(self, predictions: Floats) -> None:
        """Take what is wanted from the log-probabilities of all pieces at each mask."""
        masks = np.arange(self.width)
        for filling in self.fillings:
            self.fillings[filling] = _together(predictions[masks, filling])
        if self.width == 1:
            self.best = float(predictions.max())
            self.entropy = -float((np.exp(predictions) * predictions).sum())


class Scorer:
    def __init__(self, model: ArrayFile) -> None:
        graph, self._probe, tokenizer, mask_token = (
            model.arrays[name].tobytes() for name in ("graph", "probe", "tokenizer", "mask_token")
        )
        self._network = Network(graph, model.section("constants"))
        self.splitter = Splitter(tokenizer.decode(), mask_token.decode())
        self.fingerprint = f"{model.metadata['digest']}-{METHOD}-{WINDOW}-{RUNTIME_VERSION}"

    @cached_property
    def _session(self) -> Session:
        """Starts on first need, which is never if every score is in the cache."""
        return Session(self._network, avoid_saturation=saturates(self._probe))

    def score(self, windows: Sequence[Window]) -> list[Scores]:
        passes: dict[tuple[Pieces, Pieces, int], Pass] = {}

        def pass_for(window: Window, width: int) -> Pass:
            key = (window.left, window.right, min(width, WIDEST_HOLE))
            return passes.setdefault(key, Pass(*key))

        def scores(window: Window) -> Scores:
            values = tuple(
                pass_for(window, len(option)).fillings[option[:WIDEST_HOLE]]
                if option
                else IMPOSSIBLE
                for option in window.options
            )
            single = pass_for(window, 1)
            return Scores(values, tuple(map(len, window.options)), single.best, single.entropy)

        for window in windows:
            pass_for(window, 1)
            for option in filter(None, window.options):
                pass_for(window, len(option)).fillings[option[:WIDEST_HOLE]] = IMPOSSIBLE
        if batches := list(_batches(passes.values())):
            with ThreadPoolExecutor(min(usable_cores(), MOST_THREADS)) as pool:
                list(pool.map(partial(_run, self._session, self.splitter.mask), batches))
        return list(map(scores, windows))


def _together(log_probabilities: Floats) -> float:
    """Estimate the log-probability of several pieces from that of each, with all of them masked.

    Their sum would charge a rare word once for each piece, though one piece all but settles the
    rest. The least likely piece is an upper bound, and close to the truth for an option that fits.
    """
    weakest = float(log_probabilities.min())
    return weakest + OTHER_PIECES_WEIGHT * (float(log_probabilities.sum()) - weakest)


def _run(session: Session, mask: int, batch: list[Pass]) -> None:
    pieces = np.array([(*one.left, *[mask] * one.width, *one.right) for one in batch])
    [predictions] = session.run(pieces, pieces == mask)
    ends = np.cumsum([one.width for one in batch])
    for one, end in zip(batch, ends, strict=True):
        one.read(predictions[end - one.width : end])


def _batches(passes: Iterable[Pass]) -> Iterator[list[Pass]]:
    """Group passes of the same length, so that nothing is padded."""
    lengths = defaultdict(list)
    for one in passes:
        lengths[len(one.left) + one.width + len(one.right)].append(one)
    for length, alike in sorted(lengths.items(), reverse=True):
        size = BATCH_PIECES // length
        for start in range(0, len(alike), size):
            yield alike[start : start + size]
