"""HTML, through the standard library's parser."""

from html.parser import HTMLParser
from itertools import accumulate

from collolint.formats.elements import HIDDEN_CONTENT, element_mark
from collolint.formats.entities import mask_entities
from collolint.formats.frontmatter import without_front_matter
from collolint.formats.mask import BREAK, OPAQUE, SKIP, MaskWriter, Reading, Span
from collolint.formats.templates import mask_template_tags
from collolint.settings import Settings


def read(source: str, settings: Settings) -> Reading:
    masked, comments, _ = read_fragment(without_front_matter(source))
    return Reading(mask_template_tags(masked), comments)


def read_fragment(source: str) -> Reading:
    parser = _Parser(source)
    # Some releases raise on "<![", and take quadratic time in `close`. A last tag flushes the text.
    parser.feed(source.replace("<![", "<! ") + "<br>")
    parser.begin(BREAK)
    return Reading(mask_entities(parser.writer.finish()), parser.comments)


class _Parser(HTMLParser):
    """Events give only their starts, so each one ends the stretch that the last one began."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.writer = MaskWriter(source)
        self.comments: list[Span] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._mark: str | None = BREAK  # None for prose.
        self._in_comment = False
        self._hiding = ""  # The element whose content is being hidden.
        self._depth = 0

    def begin(self, mark: str | None) -> None:
        line, column = self.getpos()
        position = min(self._line_starts[line - 1] + column, len(self.writer.source))
        if self._in_comment:
            self.comments.append((self.writer.position, position))
            self._in_comment = False
        if self._mark is None:
            self.writer.keep(position)
        else:
            self.writer.fill(position, self._mark)
        self._mark = element_mark(self._hiding) if self._hiding else mark

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_unclosed_code(tag)
        if tag in HIDDEN_CONTENT and not self._hiding:
            self._hiding, self._depth = tag, 0
        self._depth += tag == self._hiding
        self.begin(element_mark(tag))

    def handle_endtag(self, tag: str) -> None:
        self._end_unclosed_code(tag)
        self.begin(element_mark(tag))
        if tag == self._hiding:
            self._depth -= 1
            if not self._depth:
                self._hiding = ""

    def _end_unclosed_code(self, tag: str) -> None:
        if tag in ("p", "li", "td") and element_mark(self._hiding) == OPAQUE:
            self._hiding = ""

    def handle_data(self, data: str) -> None:
        self.begin(None)

    def handle_comment(self, data: str) -> None:
        self.begin(SKIP)
        self._in_comment = True

    def handle_decl(self, decl: str) -> None:
        self.begin(BREAK)

    def handle_pi(self, data: str) -> None:
        self.begin(OPAQUE)
