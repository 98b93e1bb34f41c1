"""The YAML or TOML at the top of a page."""

import re

_OPENING = re.compile(r"\ufeff?(---|\+\+\+)[ \t]*(?:\r\n?+|\n)(?![ \t]*[\r\n])")
_CLOSING = {
    "---": re.compile(r"[\r\n](?:---|\.\.\.)[ \t]*+(?![^\r\n])"),
    "+++": re.compile(r"[\r\n]\+\+\+[ \t]*+(?![^\r\n])"),
}


def front_matter_end(source: str) -> int:
    opening = _OPENING.match(source)
    closing = opening and _CLOSING[opening[1]].search(source, opening.end() - 1)
    return closing.end() if closing else 0


def without_front_matter(source: str) -> str:
    end = front_matter_end(source)
    return "\n" * end + source[end:]
