"""Masked text: the source with everything but prose blanked out, character for character.

A mask is as long as its source, so an offset in one is an offset in the other.
"""

SKIP = "\x00"
"""Markup that readers do not see, such as the stars of emphasis. Words and pairs run across it."""

OPAQUE = "\x01"
"""Inline code or maths. A run of it is one token, which no pair crosses."""

BREAK = "\x02"
"""The end of a block. Nothing on one side of it bears on a finding on the other."""
