"""What HTML elements mean for prose, in pages and inside Markdown."""

from collolint.formats.mask import BREAK, OPAQUE, SKIP

_INLINE = """a abbr b bdi bdo big cite data dfn em font i ins mark nobr q small span strong time u
    wbr"""
_INLINE_CODE = "code kbd samp tt var math svg sub sup del s strike rt"
_BLOCK_CODE = "pre script style textarea xmp listing"

HIDDEN_CONTENT = frozenset(f"{_INLINE_CODE} {_BLOCK_CODE}".split())
"""Elements whose text is not prose."""

_MARKS = dict.fromkeys(_INLINE.split(), SKIP) | dict.fromkeys(
    f"{_INLINE_CODE} img input".split(), OPAQUE
)


def element_mark(name: str) -> str:
    """Return the mark for an element's tags, and for its content where that is hidden."""
    return _MARKS.get(name, BREAK)
