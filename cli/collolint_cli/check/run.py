"""One run of `check`: find, judge, fix, record and report."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from collolint_cli.check.alerts import Result
from collolint_cli.check.baseline import DEFAULT_FILE, Baseline
from collolint_cli.check.output import Problems, note, write_lines
from collolint_cli.check.reporters import Report, counted, printable, render
from collolint_cli.check.results import Runner
from collolint_cli.check.sources import Inputs

if TYPE_CHECKING:
    from collolint_cli.check.fixing import Fix

CLEAN, FOUND, FAILED = 0, 1, 2


@dataclass(frozen=True)
class Options:
    format_name: str
    fix: bool
    unsafe_fixes: bool
    diff: bool
    baseline: Path | None
    write_baseline: bool
    no_cache: bool
    exit_zero: bool


class Run:
    def __init__(self, inputs: Inputs, options: Options) -> None:
        self.inputs, self.options, self.problems = inputs, options, Problems()
        self.baseline = None
        if options.baseline or options.write_baseline:
            self.baseline = Baseline.load(options.baseline or DEFAULT_FILE, options.write_baseline)
        self.runner = Runner(not options.no_cache, self.problems.add)

    def execute(self) -> int:
        """Return the exit status."""
        options, stream, fixed = self.options, sys.stdout, 0
        sources = self.inputs.sources(self.problems.add)
        if not sources and not self.problems.messages and not self.inputs.force_exclude:
            note("there are no files to check")
        results = self.runner.check(sources)
        if options.diff:
            return self._preview(self._new(results))
        if options.fix or options.unsafe_fixes:
            results, fixed = self._fix(results)
            # An editor replaces its buffer with our output, so even a refused text goes back.
            if self.inputs.piped is not None:
                texts = (r.source.piped for r in results if r.source.piped is not None)
                sys.stdout.buffer.write(next(texts, self.inputs.piped))
                stream = sys.stderr
        if self.baseline and options.write_baseline:
            self._record(self.baseline, results)
            return self._status([])
        new = self._new(results)
        report = Report(new, list(self.problems.messages), fixed, _count(results) - _count(new))
        write_lines(render(options.format_name, report), stream)
        return self._status(new)

    def _new(self, results: list[Result]) -> list[Result]:
        return self.baseline.only_new(results) if self.baseline else results

    def _fixes(self, results: list[Result]) -> Iterator["Fix"]:
        from collolint_cli.check.fixing import plan_fix

        for result in results:
            with self.problems.catching(result.source.path):
                if fix := plan_fix(result, self.options.unsafe_fixes):
                    yield fix

    def _fix(self, results: list[Result]) -> tuple[list[Result], int]:
        """Return the results as they are after fixing, and the number of fixes."""
        saved, count = {}, 0
        for fix in self._fixes(self._new(results)):
            with self.problems.catching(fix.source.path):
                saved[fix.source] = fix.save()
                count += fix.count
        rechecked = {result.source: result for result in self.runner.check(list(saved.values()))}
        latest = (rechecked.get(saved[r.source]) if r.source in saved else r for r in results)
        return list(filter(None, latest)), count

    def _preview(self, results: list[Result]) -> int:
        from collolint_cli.check.diffing import unified_diff

        count, is_terminal = 0, sys.stdout.isatty()
        for fix in self._fixes(results):
            count += fix.count
            text = "".join(unified_diff(fix))
            if is_terminal:
                text = "\n".join(map(printable, text.split("\n")))
            sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
        if found := _count(results):
            hint = "; --unsafe-fixes adds the less certain ones"
            is_limited = count < found and not self.options.unsafe_fixes
            note(f"the diff fixes {count:,} of {counted(found, 'finding')}{hint * is_limited}")
        return self._status(results)

    def _record(self, baseline: Baseline, results: list[Result]) -> None:
        if results or not self.problems.messages:
            baseline.write(results, self.inputs.folders, self.problems.paths)
            note(f"recorded {counted(_count(results), 'finding')} in {baseline.file}")

    def _status(self, results: list[Result]) -> int:
        if self.problems.messages:
            return FAILED
        return FOUND if _count(results) and not self.options.exit_zero else CLEAN


def _count(results: list[Result]) -> int:
    return sum(len(result.alerts) for result in results)
