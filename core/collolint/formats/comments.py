"""The prose of one comment or docstring, whichever convention it follows."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from collolint.formats import markdown
from collolint.formats.mask import BREAK, OPAQUE, SKIP, MaskWriter, Span, blank, match_end
from collolint.formats.switches import SWITCH
from collolint.formats.text import ends_block

_FENCE = re.compile(r"```(?!.*`)|~~~(?!~)|<pre\b(?!.*</pre>)|@code\b")
_FENCE_END = re.compile(r"```|~~~|</pre>|@endcode")
_ADMONITIONS = ("note", "warning", "tip", "seealso", "deprecated", "versionadded", "versionchanged")
_FOR_TOOLS = re.compile(
    r"!/|-\*-|\+build|go:|nolint|export \w++$|(?:es|ts)lint[- ]|prettier-|istanbul |@ts-|noqa\b"
    r"|(?:type|pylint|pyright|mypy|ruff|fmt|isort|pragma|vim?|coding):|SPDX-|<reference "
    r"|[#@] ?sourceMappingURL"
)
_CODE = re.compile(
    r"""[$%>][ ][\w./] | [\w.\[\]"'*]++(?:,[ ]\w++)*+[ ]?(?:[-+*/|&:]?=|<-)[ ]?[^\s=]
    | (?:(?:return|await|raise|throw|assert|new|yield|defer|go)[ ])*+
        [\w.:]++!?\((?!s\))(?!.*\)!?:?[ ]\w)
    | (?:import[ ][\w.]++(?:$|[ ]as[ ]|[ ]from[ ]|,) | from[ ][\w.]++[ ]import[ ] | \#include)
    | (?:(?:pub|async|export|mut)[ ])*+(?:def|fn|func|function|class|let|const|var)[ ](?:mut[ ])?
        \w++[ ]?[(=:<{]
    | (?:if|elif|while|for|with)[ ](?=.*:$).*(?:[=<>\[]|\w\(|\w[._]\w)
    | [})\]][,;)]*+$ | .*\{$ | (?=.*;$).*(?:=|\w\(|::|^return|^use[ ]\S++$)
    """,
    re.X,
)
_TAG = re.compile(
    r"""[@\\](?:param|arg|argument|prop|property|template|typeParam|tparam|typedef|callback)\b
        [ ]*+(?:\{(?:[^{}]|\{[^{}]*+\})*+\}[ ]*+)?(?:\[[^]]*+\]|\S++)?[ ]*+-?  # JSDoc and Doxygen.
    | @\w++[ ]*+(?:\{(?:[^{}]|\{[^{}]*+\})*+\})?[ ]*+-?
    | :(?:r?type|vartype|meta)\b[^`]*+$ | :\w[^:`]*+:(?!\S)     # Sphinx.
    | \*{0,2}\w++(?:,[ ]\w++)*+[ ]:[ ].*                        # NumPy.
    | \*{0,2}\w++(?:[ ]?\([^()]*+\))?:(?!\S) | \w++[ ]--[ ]     # Google, PEP 257 and "TODO:".
    | \.\.[ ][\w-]++::
    """,
    re.X,
)
_INLINE_CODE = re.compile(
    r":(?<!\w:)[\w:+-]{1,40}:(?=`)|\((?<=\w\()[^()\n`]*+\)|\[(?<![\w\]]\[)[\w.:*]++\](?![(\[:])"
)
_COLUMN_GAP = re.compile(r" (?<=[^\s.?!:] )  ++(?=\S)")
_CODE_INDENT = 4


def write_comment(writer: MaskWriter, lines: Sequence[Span]) -> list[Span]:
    """Mask a comment, given its lines without their markers. Return its switches' lines."""
    texts = [writer.source[start:end] for start, end in lines]
    prose, switches = [], []
    for line, text, is_code in zip(lines, texts, _code_lines(texts), strict=True):
        is_switch = not is_code and SWITCH.match(text)
        switches += [line] if is_switch else []
        prose.append("" if is_code or is_switch else text.strip())
    tagged = [BREAK * (end := match_end(_TAG, text)) + text[end:] for text in prose]
    body = blank(_COLUMN_GAP, blank(_INLINE_CODE, "\n".join(tagged), OPAQUE), BREAK)
    masked = markdown.read_body(body).masked

    above, places = "", accumulate((len(text) + 1 for text in prose), initial=0)
    for (start, _), text, content, place in zip(lines, texts, prose, places, strict=False):
        if content:
            start += len(text) - len(text.lstrip())
            joint = BREAK if ends_block(above, content) else masked[place - 1]
            writer.fill(start - 1, SKIP if joint == " " else joint)
            writer.fill(start, joint)
            writer.write(masked[place : place + len(content)])
        above = content
    return switches


def _code_lines(lines: Sequence[str]) -> Iterator[bool]:
    """Say of each line whether it is code: fenced, indented, a session, or commented out."""
    code_beyond: int | None = None  # Lines indented further than this are code.
    margin: int | None = None  # That of the last line of prose.
    above, in_fence, in_session, in_example = "", False, False, False
    for line in lines:
        content = line.strip()
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs())
        in_session = bool(content) and (in_session or content.startswith(">>>"))
        if content.startswith("@"):
            in_example = content.startswith("@example")
        if content and code_beyond is not None and indent <= code_beyond:
            code_beyond = None
        if content and code_beyond is None and margin is not None:
            is_set_off = not above or (line.startswith("\t") and indent > margin)
            if is_set_off and indent >= margin + _CODE_INDENT:
                code_beyond = margin
        if in_fence:
            in_fence = not _FENCE_END.search(content)
            yield True
        elif not content or in_session or in_example or code_beyond is not None:
            yield True
        elif _FENCE.match(content):
            in_fence = True
            yield True
        else:
            margin = indent
            if content.startswith(".. ") and content.partition("::")[0][3:] in _ADMONITIONS:
                margin += _CODE_INDENT
            elif content.startswith(".. ") or content.endswith("::"):
                code_beyond = indent
            yield bool(_FOR_TOOLS.match(content) or _CODE.match(content))
        above = content
