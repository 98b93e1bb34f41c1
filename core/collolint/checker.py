"""Check text under one set of settings."""

import bisect
import itertools
from collections.abc import Iterator, Sequence

import xxhash

from collolint.analysis.analyser import batches
from collolint.findings import Finding
from collolint.formats import mask_source
from collolint.formats.mask import BREAK
from collolint.judge.acceptance import Acceptance
from collolint.judge.tier import EmbeddedTier
from collolint.judge.verdicts import Reporter
from collolint.model import bundle
from collolint.model.pairs import PairModel
from collolint.progress import Progress
from collolint.settings import Settings


class Checker:
    """Holds the models. `progress` hears of the context model's download and conversion."""

    def __init__(
        self,
        settings: Settings | None = None,
        progress: Progress | None = None,
        use_cache: bool = True,
    ) -> None:
        self.settings = settings = settings or Settings()
        self.analyser = bundle.english_analyser()
        lexicon, own_models = self.analyser.lexicon, list(map(PairModel.load, settings.models))
        self.models = [bundle.english_pairs(), *own_models]
        self._tier = EmbeddedTier(self.models)
        if settings.context:
            from collolint.context.masked_model import MaskedModel
            from collolint.judge.verifier import ContextTier

            model = MaskedModel.load(settings.context_model, progress, use_cache=use_cache)
            self._tier = ContextTier(self.models, model)
        self._reporter = Reporter(
            lexicon,
            self.models,
            Acceptance(settings, lexicon, own_models),
            self._tier.thresholds.at(settings.sensitivity),
        )
        checksums = [self.analyser.checksum, *(model.checksum for model in self.models)]
        learned = settings.learned.read_bytes() if settings.learned else b""
        parts = repr([checksums, self._tier.checksums, learned])
        self.fingerprint = xxhash.xxh3_64_hexdigest(parts.encode())
        """Changes whenever a model that bears on the findings does."""

    def check(self, source: str, format_name: str = "text") -> list[Finding]:
        return self.check_masked([mask_source(source, format_name, self.settings)])[0]

    def check_masked(self, texts: Sequence[str]) -> list[list[Finding]]:
        """Check many masked texts at once, which is much faster than one by one."""
        starts = [0, *itertools.accumulate(len(text) + len(BREAK) for text in texts)]
        found: list[list[Finding]] = [[] for _ in texts]
        for finding in self._findings(BREAK.join(texts)):
            if finding.relation not in self.settings.skip_relations:
                number = bisect.bisect(starts, finding.start) - 1
                found[number].append(finding.moved(-starts[number]))
        return found

    def _findings(self, masked: str) -> Iterator[Finding]:
        for offset, text in batches(masked):
            for finding in self._reporter.findings(*self._tier.weigh(self.analyser.analyse(text))):
                yield finding.moved(offset)
