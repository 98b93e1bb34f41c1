"""Write a hover in Markdown or in plain text. Words from documents and models stay text."""

import re
from dataclasses import dataclass

_SPECIAL = re.compile(r"[\\`*_\[\]<>&#|~$@]|(?<=www)\.|:(?=/)", re.IGNORECASE)


@dataclass(frozen=True)
class Markup:
    is_markdown: bool

    def text(self, words: str) -> str:
        line = " ".join(words.split())
        return _SPECIAL.sub(r"\\\g<0>", line) if self.is_markdown else line

    def bold(self, words: str) -> str:
        return f"**{self.text(words)}**" if self.is_markdown else self.text(words)

    def aligned(self, lines: list[str]) -> str:
        body = "\n".join(line.replace("\n", " ").replace("\r", " ").rstrip() for line in lines)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", body)))
        return f"{fence}text\n{body}\n{fence}" if self.is_markdown else body
