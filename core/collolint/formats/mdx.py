"""MDX. Its JavaScript and JSX are masked first, and the rest is read as Markdown."""

import re

from collolint.formats import markdown
from collolint.formats.elements import HIDDEN_CONTENT, element_mark
from collolint.formats.frontmatter import without_front_matter
from collolint.formats.mask import BREAK, OPAQUE, SKIP, MaskWriter, Reading, Span, match_end
from collolint.settings import Settings

_TOKEN = re.compile(
    r"""(?=[\n`<{\\$])(?:
        \n[ \t>]*+(?:(?:[-*+]|\d++\.)[ ]++)?(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+).*+
        | (?<=\n)\n(?P<module>import|export)[ {*]
        | (?P<markdown>\\. | ```++(?:[^`\n]++```++)? | ``(?:[^`\n]++|`(?!`))++`` | ``
            | `(?:[^`\n]++|\n(?![ \t]*+\n))++` | \$\$[^$`]++\$\$ | \$[^\s$`][^$`\n]*+(?<!\s)\$
            | <\w++[:@][^\s<>]*+>)
        | (?P<comment><!--) | <(?P<closes>/?)(?P<tag>[A-Za-z][\w.-]*+|(?=>)) | (?P<expression>\{)
    )""",
    re.X | re.M,
)
_JAVASCRIPT = re.compile(
    r"""/\*(?:[^*]++|\*(?!/))*+ | (?<![:\w])//.*+ | `(?:[^`\\]++|\\[\s\S])*+`
        | "(?:[^"\\\n]++|\\.)*+"? | (?<!\w)'(?:[^'\\\n]++|\\.)*+'? | [][(){}] | \n(?=[ \t]*+\n)""",
    re.X,
)
_IN_TAG = re.compile(r""""[^"]*+"|'[^']*+'|[{<>]|\n[ \t]*+\n""")
_INDENT = re.compile(r"\n([ \t]++)")
_REST_OF_LINE = re.compile(r"[ \t]*+(?:\n|\Z)")


def read(source: str, settings: Settings) -> Reading:
    scanner = _Scanner("\n\n" + without_front_matter(source))
    # MDX has no indented code. Indents move to the end of the line above, and no word moves.
    body = _INDENT.sub(lambda indent: indent[1] + "\n", scanner.scan())
    comments = [(start - 2, end - 2) for start, end in scanner.comments]
    return Reading(markdown.read_body(body).masked[2:], comments)


class _Scanner:
    def __init__(self, source: str) -> None:
        self.source = source
        self.writer = MaskWriter(source)
        self.comments: list[Span] = []

    def scan(self) -> str:
        source, writer = self.source, self.writer
        while token := _TOKEN.search(source, writer.position):
            start = token.start()
            writer.keep(start)
            if token["fence"] or token["module"]:
                writer.write("\n")
                end = (
                    self._fence_end(token) if token["fence"] else self._module_end(token.end() - 1)
                )
                writer.fill(end, BREAK)
            elif token["markdown"]:
                writer.keep(token.end())
            elif token["comment"]:
                self._comment(start, self._after("-->", token.end()))
            elif token["expression"] and source.startswith("/*", token.end()):
                self._comment(start, self._expression_end(start))
            elif token["expression"]:
                writer.fill(self._expression_end(start), OPAQUE)
            else:
                self._tag(token)
        writer.keep(len(source))
        return writer.finish()

    def _comment(self, start: int, end: int) -> None:
        self.comments.append((start, end))
        self.writer.fill(end, SKIP)

    def _tag(self, token: re.Match[str]) -> None:
        name, end = token["tag"], token.end()
        # A blank line ends what may be no tag at all, as in "a<b".
        stops = "<>\n" if name.islower() else "<>"
        while (part := _IN_TAG.search(self.source, end)) and part[0][0] not in stops:
            end = self._expression_end(part.start()) if part[0] == "{" else part.end()
        end = part.start() + (part[0] == ">") if part else len(self.source)
        is_empty = self.source.endswith("/>", 0, end)
        is_code = name.lower() in HIDDEN_CONTENT or name.endswith(("Code", "CodeBlock"))
        if is_code and not (is_empty or token["closes"]):
            end = self._after(f"</{name}>", end)
        if name.islower():
            mark = element_mark(name)
        elif is_empty or is_code:
            mark = OPAQUE
        else:
            # A component may be a block, unless a space sets it in the midst of a line.
            beside = (
                self.source[end : end + 1] if token["closes"] else self.source[token.start() - 1]
            )
            in_line = beside in " .,;:" and not self.source.endswith(
                ("\n ", "  "), 0, token.start()
            )
            mark = SKIP if in_line and match_end(_REST_OF_LINE, self.source, end) == end else BREAK
        self.writer.fill(end, mark)

    def _fence_end(self, opening: re.Match[str]) -> int:
        closing = re.compile(rf"\n[ \t>]*+{opening['fence']}++[ \t]*+$", re.M)
        found = closing.search(self.source, opening.end())
        return found.end() if found else len(self.source)

    def _expression_end(self, start: int) -> int:
        depth = 0
        for token in _JAVASCRIPT.finditer(self.source, start):
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                return token.end()
        return len(self.source)

    def _module_end(self, start: int) -> int:
        """Imports and exports end at the first blank line outside brackets."""
        depth = 0
        for token in _JAVASCRIPT.finditer(self.source, start):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "\n" and depth <= 0:
                return token.start()
        return len(self.source)

    def _after(self, closing: str, start: int) -> int:
        found = self.source.find(closing, start)
        return found + len(closing) if found >= 0 else len(self.source)
