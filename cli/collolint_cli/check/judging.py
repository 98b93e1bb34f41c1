"""Check a batch of files in one process."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from collolint.documents import Document, read_document
from collolint.errors import CollolintError
from collolint.formats import mask_source
from collolint.settings import Settings
from collolint_cli.check.alerts import Alert, locate
from collolint_cli.check.sources import Source

if TYPE_CHECKING:
    from collolint.checker import Checker
    from collolint.findings import Finding

Judge = Callable[[Settings, Sequence[str]], list[list["Finding"]]]
Outcome = list[Alert] | CollolintError


@dataclass(frozen=True)
class Job:
    source: Source
    data: bytes


@lru_cache(maxsize=4)
def checker_for(settings: Settings, use_cache: bool, /) -> "Checker":
    from collolint.checker import Checker

    return Checker(settings, lambda stage, share: _show_progress(stage, int(share * 10)), use_cache)


@cache  # Each step is shown once, so a CI log stays short.
def _show_progress(stage: str, tenths: int) -> None:
    print(f"collolint: {stage} ({tenths * 10}%)", file=sys.stderr, flush=True)


def judge_here(use_cache: bool, settings: Settings, texts: Sequence[str]) -> list[list["Finding"]]:
    return checker_for(settings, use_cache).check_masked(texts)


def check_batch(judge: Judge, jobs: Sequence[Job]) -> list[Outcome]:
    """The jobs have the same settings."""
    readings = [_read(job) for job in jobs]
    masks = [mask for read in readings if isinstance(read, tuple) for mask in read[1]]
    findings = iter(judge(jobs[0].source.settings, masks))
    return [
        list(locate(read[0], list(islice(findings, len(read[1])))))
        if isinstance(read, tuple)
        else read
        for read in readings
    ]


def _read(job: Job) -> tuple[Document, list[str]] | CollolintError:
    path, settings = job.source.path, job.source.settings
    try:
        document = read_document(job.data, path)
        return document, [mask_source(p.text, p.format_name, settings) for p in document.parts]
    except CollolintError as error:
        return CollolintError(f"{path}: {str(error).removeprefix(f'{path}: ')}")
    except Exception as error:  # A parser's fault on one file must not cost the others' findings.
        return CollolintError(f"{path}: cannot parse: {error!r:.200}")
