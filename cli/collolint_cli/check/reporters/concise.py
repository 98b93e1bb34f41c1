"""One line for each finding, as compilers write them."""

from collections.abc import Iterator

from collolint_cli.check.reporters import Report, place, printable


def render(report: Report) -> Iterator[str]:
    for path, alert in report.alerts():
        yield f"{place(path, alert)}: {printable(alert['message'])} [{alert['relation']}]"
