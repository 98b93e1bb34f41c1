"""For people: the place, the evidence, and the line with its word underlined."""

import unicodedata
from collections.abc import Iterator

from click import style

from collolint_cli.check.reporters import Report, counted, place, printable


def render(report: Report) -> Iterator[str]:
    for path, alert in report.alerts():
        before, word, after = map(printable, alert["excerpt"])
        before, number = before.lstrip(), str(alert["line"])
        underline = " " * _width(before) + style("^" * max(_width(word), 1), "yellow", bold=True)
        suggestions = ", ".join(printable(text) or "(delete)" for text in alert["suggestions"])
        yield f"{style(place(path, alert), bold=True)}: {printable(alert['message'])}"
        yield f"{style(f'  {number} |', dim=True)} {before}{word}{after.rstrip()}"
        gutter = style(f"  {' ' * len(number)} |", dim=True)
        yield f"{gutter} {underline} {style(suggestions, 'green')}"
        yield ""
    if report.results:
        yield _total(report)


def _total(report: Report) -> str:
    alerts = [alert for _, alert in report.alerts()]
    files = sum(bool(result.alerts) for result in report.results) or len(report.results)
    findings = counted(len(alerts), "finding") if alerts else "No findings"
    sentences = [f"Fixed {report.fixed:,}."] if report.fixed else []
    sentences.append(f"{findings}{' left' * bool(report.fixed)} in {counted(files, 'file')}.")
    if report.excused:
        sentences.append(f"The baseline hides {report.excused:,}.")
    if fixable := sum(alert["fixable"] for alert in alerts):
        sentences.append(f"--fix can correct {fixable:,}.")
    return " ".join(sentences)


def _width(text: str) -> int:
    """Return the number of terminal cells that the text takes."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
