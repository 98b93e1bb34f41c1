"""Get each source's findings, from the cache where it has them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import xxhash

from collolint.errors import CollolintError
from collolint.settings import Settings
from collolint_cli.check.alerts import Alert, Result
from collolint_cli.check.fingerprint import fingerprint
from collolint_cli.check.judging import Job
from collolint_cli.check.parallel import check_jobs, in_groups
from collolint_cli.check.sources import Source
from collolint_cli.check.walking import OnProblem

MOST_BYTES_HELD = 64 * 2**20


def digest_of(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


class Runner:
    def __init__(self, use_cache: bool, on_problem: OnProblem) -> None:
        self._on_problem = on_problem
        self._cache = None
        if use_cache:
            from collolint.cache import open_cache

            self._cache = open_cache("findings")

    def check(self, sources: Sequence[Source]) -> list[Result]:
        """Return the results in order, less those of the sources that could not be checked."""
        by_settings: dict[Settings, list[Source]] = defaultdict(list)
        for source in sources:
            by_settings[source.settings].append(source)
        results: dict[Source, Result] = {}
        for group in by_settings.values():
            try:
                for jobs in in_groups(self._read(group), MOST_BYTES_HELD, lambda j: len(j.data)):
                    results |= {result.source: result for result in self._check(jobs)}
            except CollolintError as error:  # Such as a damaged model, which these files share.
                for source in group:
                    self._on_problem(source.path, str(error))
        return [results[source] for source in sources if source in results]

    def _read(self, sources: Sequence[Source]) -> Iterator[Job]:
        for source in sources:
            try:
                yield Job(source, source.read())
            except CollolintError as error:
                self._on_problem(source.path, str(error))

    def _check(self, jobs: Sequence[Job]) -> Iterator[Result]:
        misses = []
        for job in jobs:
            digest = digest_of(job.data)
            cached = self._cache.get(_key(job.source, digest)) if self._cache else None
            if cached is None:
                misses.append((job, digest))
            else:
                yield Result(job.source, digest, cached)
        outcomes = check_jobs([job for job, _ in misses], self._cache is not None) if misses else []
        fresh: dict[str, list[Alert]] = {}
        for (job, digest), outcome in zip(misses, outcomes, strict=True):
            if isinstance(outcome, CollolintError):
                self._on_problem(job.source.path, str(outcome))
                continue
            if self._cache:
                fresh[_key(job.source, digest)] = outcome
            yield Result(job.source, digest, outcome)
        if self._cache:
            self._cache.update(fresh)


def _key(source: Source, digest: str) -> str:
    """The file's name decides its format."""
    return f"{fingerprint(source.settings)} {digest} {source.path.name!a}"
