"""LaTeX. Macros are not expanded: an unknown one is opaque, and its arguments stand apart."""

import re

from collolint.formats import latex_names as names
from collolint.formats.mask import (
    BREAK,
    OPAQUE,
    SKIP,
    MaskWriter,
    Reading,
    Span,
    match_end,
    stand_in,
)
from collolint.settings import Settings

_NO_BLANK_LINE = r"\n(?![ \t]*+\n)"
_IN_MATHS = rf"(?:[^\\$%\n]++|%.*+|\\[^\])\n]|\\?{_NO_BLANK_LINE})"
_OPTION = re.compile(rf"(?:\[(?:[^\[\]\n]++|{_NO_BLANK_LINE})*+\]|<[-+\d, ]++>)*+")
_TOKEN = re.compile(
    rf"""(?=[\\%${{}}~&`'\n])(?:
        (?P<comment>%.*+)
        | (?P<block>\n[ \t]*+\n | & | \\\\\*?(?:\[[^\[\]\n]*+\])?
            | \\\[(?:{_IN_MATHS}|[$]|\\\))*+(?:\\\])? | \$\${_IN_MATHS}*+(?:\$\$)?)
        | (?P<opaque>\\\((?:{_IN_MATHS}|[$]|\\\])*+(?:\\\))? | \${_IN_MATHS}*+\$?
            | \\(?:verb\*?|lstinline(?:\[[^\[\]\n]*+\])?|mintinline\{{\w++\}})
                (?: \{{[^}}\n]*+\}}? | (?P<fence>[^\sa-zA-Z])(?:(?!(?P=fence)).)*+.? )
            | \\['"`^~=.](?:\{{\\?\w?\}})? | \\[cvuHrk](?:\{{\w\}}|[ ](?=\w)))
        | \\(?P<environment>begin|end)[ ]*+\{{(?P<name>[^{{}}\n]*+)\}}
        | \\(?P<command>[a-zA-Z][a-zA-Z@]*+)\*?
        | \\(?P<symbol>.|(?=\n)) | (?P<typewriter>\{{\\tt(?:family)?\b) | (?P<sign>[{{}}~]|``?|'')
    )""",
    re.X,
)
_ARGUMENT_START = re.compile(r"[ \t]*+(?:%.*+)?\n?[ \t]*+(?=\{)")
_DEFINED_NAME = re.compile(r"\s*+\\(?:[a-zA-Z@]++|.)(?:[^{}\n#]{0,9}#\d)*+")
_ONE_WORD_ARGUMENTS = re.compile(r"(?:\{[^\s{}%]*+\})*+")
_BRACES = re.compile(r"(?P<opens>\{)|(?P<closes>\})|\\.|%.*+")
_BRACES_IN_ADDRESS = re.compile(r"(?P<opens>\{)|(?P<closes>\})")
_CONDITIONALS = re.compile(r"\\(?:(?P<opens>if(?!f\b|thenelse)[a-z]*+)|(?P<closes>fi)\b|.)|%.*+")
_ENVIRONMENTS = re.compile(
    r"\\(?:(?:(?P<opens>begin)|(?P<closes>end)) *+\{(?P<name>[^{}\n]*+)\}|.)|%.*+"
)
_SYMBOLS = dict.fromkeys(" ,;:", " ") | dict.fromkeys("-/!@", SKIP)
_SIGNS = {"~": " ", "``": '"', "''": '"', "`": "'"}


def read(source: str, settings: Settings) -> Reading:
    return _Reader(source, settings).read()


def _bare(name: str) -> str:
    """Settings may write a name as "todo", "\\todo" or "\\todo{}"; a star makes no difference."""
    return name.strip("\\*{}[] ")


class _Reader:
    def __init__(self, source: str, settings: Settings) -> None:
        self.source = source
        self.writer = MaskWriter(source)
        self.comments: list[Span] = []
        skipped = map(_bare, settings.latex_skip_commands)
        self._commands = names.COMMANDS | dict.fromkeys(skipped, names.Command(OPAQUE, names.ALL))
        self._hidden = set(map(_bare, settings.latex_skip_environments))
        self._closers: list[str] = []  # The mark for the end of each open group.
        self._argument = -1, SKIP  # Where a prose argument would open, and its braces' mark.

    def read(self) -> Reading:
        writer = self.writer
        while token := _TOKEN.search(self.source, writer.position):
            writer.keep(token.start())
            if name := token["command"]:
                self._command(name, token.end())
            elif token["sign"]:
                self._sign(token[0], token.start())
            elif token["comment"]:
                self.comments.append(token.span())
                writer.fill(token.end(), SKIP)
            elif token["environment"]:
                self._environment(token)
            elif (symbol := token["symbol"]) is not None:
                writer.write(SKIP + _SYMBOLS.get(symbol, symbol))
            elif token["typewriter"]:
                writer.fill(self._closing(_BRACES, token.end()), OPAQUE)
            else:
                writer.fill(token.end(), BREAK if token["block"] else OPAQUE)
        writer.keep(len(self.source))
        return Reading(writer.finish(), self.comments)

    def _sign(self, sign: str, start: int) -> None:
        if sign == "{":
            self._closers.append(self._argument[1] if start == self._argument[0] else SKIP)
            self.writer.write(self._closers[-1])
        elif sign == "}":
            mark = self._closers.pop() if self._closers else SKIP
            self.writer.write(mark)
            self._argument = start + 1, mark
        else:
            self.writer.write(stand_in(_SIGNS[sign], len(sign)))

    def _command(self, name: str, end: int) -> None:
        if name in ("ldots", "dots"):
            self.writer.write(stand_in("…", end - self.writer.position))
        elif name == "iffalse":
            self.writer.fill(self._closing(_CONDITIONALS, end), BREAK)
        elif name in ("def", "gdef", "edef", "xdef") or name.endswith("newcommand"):
            end = match_end(_DEFINED_NAME, self.source, end)
            self.writer.fill(self._arguments_end(end, name), BREAK)
        elif command := self._commands.get(name):
            end = self._arguments_end(end, name, command.hidden_arguments)
            if command.mark == BREAK:
                end = match_end(_ARGUMENT_START, self.source, end)
            self.writer.fill(end, command.mark)
            self._argument = end, command.mark
        else:
            end = match_end(_ONE_WORD_ARGUMENTS, self.source, match_end(_OPTION, self.source, end))
            self.writer.fill(end, OPAQUE)
            self._argument = end, BREAK

    def _environment(self, token: re.Match[str]) -> None:
        name, end = token["name"], token.end()
        if token["environment"] == "end":
            end = len(self.source) if name == "document" else end
        elif names.VERBATIM_ENVIRONMENT.search(name):
            end = self.source.find(f"\\end{{{name}}}", end) % (len(self.source) + 1)
        elif _bare(name) in self._hidden or names.HIDDEN_ENVIRONMENT.search(name):
            end = self._closing(_ENVIRONMENTS, end, name)
        else:
            is_table = name.startswith(("tabu", "longtable"))
            end = self._arguments_end(end, name, names.ALL if is_table else 0)
            end = match_end(_ONE_WORD_ARGUMENTS, self.source, end)
        self.writer.fill(end, BREAK)
        self._argument = end, BREAK

    def _arguments_end(self, end: int, name: str, count: int = names.ALL) -> int:
        """Pass over optional arguments, and up to `count` others."""
        braces = _BRACES_IN_ADDRESS if name in names.ADDRESS_COMMANDS else _BRACES
        end = match_end(_OPTION, self.source, end)
        for _ in range(count):
            if not (opening := _ARGUMENT_START.match(self.source, end)):
                break
            end = self._closing(braces, opening.end() + 1)
            if count == names.ALL:
                end = match_end(_OPTION, self.source, end)
        return end

    def _closing(self, pairs: re.Pattern[str], start: int, name: str | None = None) -> int:
        """Return the end of the group, conditional or environment that is open at `start`."""
        depth = 1
        for token in pairs.finditer(self.source, start):
            if name is None or token["name"] == name:
                depth += bool(token["opens"]) - bool(token["closes"])
                if not depth:
                    return token.end()
        return len(self.source)
