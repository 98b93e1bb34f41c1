"""Turn a gap into the subword pieces that the model reads."""

import re
from dataclasses import dataclass

from tokenizers import Tokenizer

from collolint.context.gaps import Gap

WINDOW = 16  # Pieces on each side of the hole.
WIDEST_HOLE = 8  # A longer option is judged by this many of its first pieces.
LONGEST_SEQUENCE = 2 * WINDOW + WIDEST_HOLE + 2
WINDOW_CHARACTERS = 32 * WINDOW  # Ample for a window, and bounds the work on a very long line.

# Spacing and the shape of quotes cost pieces, and should not sway a verdict.
BLANKS = re.compile(r"[\s\x00-\x1f\ud800-\udfff]+")
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")

Pieces = tuple[int, ...]


@dataclass(frozen=True)
class Window:
    """A gap as the model sees it. The two sides include the marks of start and end."""

    left: Pieces
    right: Pieces
    options: tuple[Pieces, ...]


class Splitter:
    def __init__(self, tokenizer: str, mask_token: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer).compile()
        self.size = self._tokenizer.get_vocab_size()
        self._start, self.mask, self._end = self._tokenizer.encode(
            mask_token, padding=None, truncation=None
        ).ids

    def window(self, gap: Gap) -> Window:
        before = _plain(gap.before[-WINDOW_CHARACTERS:])
        after = _plain(gap.after[:WINDOW_CHARACTERS]).rstrip()
        left = before.strip()
        space = " " if left and before.endswith(" ") else ""  # It is part of the next piece.
        return Window(
            (self._start, *self._pieces(left)[-WINDOW:]),
            (*self._pieces(after)[:WINDOW], self._end),
            tuple(self._pieces((space + _plain(word).strip()).rstrip()) for word in gap.options),
        )

    def _pieces(self, text: str) -> Pieces:
        encoding = self._tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,  # "<mask>" in a user's text is spelled out.
            padding=None,
            truncation=None,
        )
        return tuple(encoding.ids)


def _plain(text: str) -> str:
    return BLANKS.sub(" ", text).translate(STRAIGHT_QUOTES)
