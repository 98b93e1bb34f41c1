"""Keep a mask in step with a document that is being edited."""

import numpy as np

from collolint.arrays import Ints
from collolint.formats.frontmatter import front_matter_end
from collolint.formats.reading import read_source, refuse_oversize
from collolint.formats.switches import Switch, find_switches, silence
from collolint.settings import Settings


class MaskedText:
    """A source and its mask. `masked` always equals `mask_source` of `source`.

    An edit is read again from a restart before it (see `Reading`) to one after it. The block that
    opens at each of the two is untouched, and the second must prove to be a restart still. If it
    is not, as after a new code fence, the window grows. Formats without restarts are read whole.
    """

    def __init__(self, source: str, format_name: str, settings: Settings) -> None:
        self.format_name = format_name
        self.settings = settings
        self._read_all(source)

    def edit(self, start: int, end: int, text: str) -> None:
        """Replace `source[start:end]`. On a CollolintError, nothing has changed."""
        source = self.source[:start] + text + self.source[end:]
        refuse_oversize(source)
        first = int(self._restarts.searchsorted(start)) - 2
        last = int(self._restarts.searchsorted(end, "right"))
        # A far closing line can make front matter of all that lies before it.
        if self.format_name == "markdown" and front_matter_end(source) != front_matter_end(
            self.source
        ):
            self._read_all(source)
            return
        reach = 1
        while not self._read_window(source, first, last):
            last += reach
            reach *= 4

    def _read_all(self, source: str) -> None:
        reading = read_source(source, self.format_name, self.settings)
        switches = find_switches(source, reading.comments)
        self._store(source, reading.masked, switches, np.array(reading.restarts, int))

    def _read_window(self, source: str, first: int, last: int) -> bool:
        """Read between two of the old restarts, given by index. Say whether that sufficed."""
        restarts, growth = self._restarts, len(source) - len(self.source)
        start = int(restarts[first]) if first >= 0 else 0
        old_end, old_limit = [*restarts[last : last + 2].tolist(), *[len(self.source)] * 2][:2]
        # With a line end before it, the window cannot pass for the top of a file.
        lead = "\n" if start else ""
        window, origin = lead + source[start : old_limit + growth], start - len(lead)
        reading = read_source(window, self.format_name, self.settings)
        if old_limit == len(self.source):
            old_end = old_limit
        elif old_end + growth - origin not in reading.restarts:
            return False
        end = old_end + growth

        found = _moved(find_switches(window, reading.comments), origin)
        switches = [
            *(switch for switch in self.switches if switch.start < start),
            *(switch for switch in found if switch.start < end),
            *_moved([switch for switch in self.switches if switch.start >= old_end], growth),
        ]
        inner = np.array(reading.restarts, int) + origin
        restarts = np.concatenate(
            [
                restarts[restarts <= start],
                inner[(inner > start) & (inner < end)],
                restarts[restarts >= old_end] + growth,
            ]
        )
        middle = reading.masked[len(lead) : end - origin]
        masked = self._unsilenced[:start] + middle + self._unsilenced[old_end:]
        self._store(source, masked, switches, restarts)
        return True

    def _store(self, source: str, masked: str, switches: list[Switch], restarts: Ints) -> None:
        self.source = source
        self.masked = silence(masked, source, switches)
        self._unsilenced = masked
        self.switches = switches
        self._restarts = restarts


def _moved(switches: list[Switch], offset: int) -> list[Switch]:
    return [Switch(start + offset, end + offset, kind) for start, end, kind in switches]
