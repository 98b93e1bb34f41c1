"""Findings placed by line and column, as plain data for the cache and the reporters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

from collolint.documents import Document
from collolint.positions import LineIndex
from collolint_cli.check.sources import Source

if TYPE_CHECKING:
    from collolint.findings import Finding

EXCERPT_MARGIN = 60  # Characters of a long line that are shown on each side of the word.


class Span(TypedDict):
    """Counts from 1, in code points. The end column is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Alert(Span):
    cell: int | None
    partner: str
    relation: str
    suggestions: list[str]
    confidence: float
    fixable: bool
    message: str
    fixes: list[list[Span]]
    pair: str
    count: int
    key: str
    part: int  # Index into the document's parts.
    is_file_line: bool  # False in a notebook or a Word document, whose lines are not the file's.
    excerpt: list[str]  # The line before the word, the word, and the line after it.


@dataclass(frozen=True)
class Result:
    source: Source
    digest: str  # Of the bytes that were checked.
    alerts: list[Alert]


def locate(document: Document, findings_by_part: Sequence[Sequence["Finding"]]) -> Iterator[Alert]:
    for number, (part, findings) in enumerate(zip(document.parts, findings_by_part, strict=True)):
        if not findings:
            continue
        lines = LineIndex(part.text)
        for finding in sorted(findings, key=lambda finding: finding.start):
            yield Alert(
                **_span(lines, finding.start, finding.end, finding.text),
                cell=part.cell,
                partner=finding.partner,
                relation=finding.relation,
                suggestions=[suggestion.text for suggestion in finding.suggestions],
                confidence=round(float(finding.confidence), 3),
                fixable=bool(finding.fixable and document.is_writable),
                message=finding.message,
                fixes=[
                    [_span(lines, edit.start, edit.end, edit.text) for edit in suggestion.edits]
                    for suggestion in finding.suggestions
                ],
                pair=str(finding.usage.pair),
                count=finding.usage.count,
                key=finding.key,
                part=number,
                is_file_line=part.cell is None and document.is_writable,
                excerpt=_excerpt(part.text, finding.start, finding.end),
            )


def _span(lines: LineIndex, start: int, end: int, text: str) -> Span:
    (line, column), (end_line, end_column) = lines.position(start), lines.position(end)
    return Span(
        line=line + 1,
        column=column + 1,
        end_line=end_line + 1,
        end_column=end_column + 1,
        text=text,
    )


def _excerpt(text: str, start: int, end: int) -> list[str]:
    def lines(start: int, end: int) -> list[str]:
        return text[max(start, 0) : end].replace("\r", "\n").split("\n")

    before = lines(start - EXCERPT_MARGIN - 1, start)[-1]
    word, *wrapped = lines(start, end)
    after = "" if wrapped else lines(end, end + EXCERPT_MARGIN + 1)[0]
    if len(before) > EXCERPT_MARGIN:
        before = "..." + before[1:].split(" ", 1)[-1]
    if len(after) > EXCERPT_MARGIN:
        after = after[:-1].rsplit(" ", 1)[0] + "..."
    return [before, word, after]
