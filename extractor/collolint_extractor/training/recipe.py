"""The steps that make the bundled model, in order."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import numpy as np

from collolint.atomic import replacing
from collolint.context.masked_model import MaskedModel
from collolint.judge.judge import Judge
from collolint.judge.ranker import Ranker
from collolint.judge.verifier import Verifier
from collolint.model import bundle
from collolint.model.arrayfile import arrays_of, as_section, write_arrays
from collolint_extractor.build import build_model
from collolint_extractor.training import tiers
from collolint_extractor.training.confusions import ConfusionBuilder, build_thesaurus
from collolint_extractor.training.examples import Lesson, corpus_lessons, labelled_lessons
from collolint_extractor.training.lexicon import Census, build_lexicon, take_census
from collolint_extractor.training.ngrams import build_ngrams
from collolint_extractor.training.parser import train_parser
from collolint_extractor.training.predictor import gaps, train_predictor
from collolint_extractor.training.sentences import ERROR_FOLDERS, read_lines
from collolint_extractor.training.sources import Source, sources_in, split_source
from collolint_extractor.training.teacher import Labelled, label_sample
from collolint_extractor.training.wordnet import open_wordnet

T = TypeVar("T")


@dataclass(frozen=True)
class Recipe:
    corpus: Path  # Holds english/ and ngrams/.
    data: Path  # The model-labelled sentences and word lists.
    wordnet: Path
    work: Path
    output: Path

    @property
    def held_out(self) -> Path:
        """A whole bundle whose counts lack the ranker's text and the test sources."""
        return self.work / "held-out"

    def labels(self) -> None:
        """Have spaCy label a sample of each source."""
        folder = self._folder("labels")
        list(_for_each_source(partial(label_sample, folder=folder), self.corpus / "english"))

    def analyser(self) -> None:
        """Build the lexicon and train the parser."""
        census = Census()
        for part in _for_each_source(take_census, self.corpus / "english"):
            census.add(part)
        samples = list(map(Labelled.load, sorted((self.work / "labels").glob("*.npz"))))
        with open_wordnet(self.wordnet) as wordnet:
            lexicon = build_lexicon(census, samples, wordnet)
        arrays = as_section("words", arrays_of(lexicon.words))
        arrays |= as_section("lexicon", arrays_of(lexicon))
        arrays |= as_section("parser", train_parser(samples, lexicon))
        write_arrays(self._folder("held-out") / bundle.ANALYSER, "analyser", arrays)

    def split(self) -> None:
        """Set text aside for the ranker and for measuring."""
        deal = partial(split_source, seen=self._folder("seen"), unseen=self._folder("unseen"))
        list(_for_each_source(deal, self.corpus / "english"))

    def gaps(self) -> None:
        """Collect the predictor's examples."""
        list(_for_each_source(partial(_save_gaps, folder=self._folder("gaps")), self.work / "seen"))

    def predictor(self) -> None:
        files = sorted((self.work / "gaps").glob("*.npy"))
        arrays = train_predictor(files, bundle.english_analyser().lexicon)
        write_arrays(self.held_out / bundle.PREDICTOR, "predictor", arrays)

    def held_out_counts(self) -> None:
        self._count(self.work / "seen", self.held_out)

    def words(self) -> None:
        """Tabulate confusable and similar words."""
        confusions = self._confusion_builder.build(
            *(read_lines(self.data / name) for name in ERROR_FOLDERS)
        )
        with open_wordnet(self.wordnet) as wordnet:
            lexicon = bundle.english_analyser().lexicon
            thesaurus = build_thesaurus(lexicon, bundle.english_predictor(), wordnet)
        arrays = as_section("confusions", arrays_of(confusions))
        arrays |= as_section("thesaurus", arrays_of(thesaurus))
        write_arrays(self.held_out / bundle.WORDS, "words", arrays)

    def rankers(self) -> None:
        analyser, lessons = bundle.english_analyser(), self._lessons()
        examples = tiers.embedded_examples(lessons, analyser)
        write_arrays(self.held_out / bundle.RANKER, "ranker", tiers.train_embedded(examples))

        chosen = list(map(tiers.is_for_context, lessons))
        others = [part for part, is_chosen in zip(examples, chosen, strict=True) if not is_chosen]
        verifier = Verifier(MaskedModel.load(), analyser.lexicon)
        verified = tiers.context_examples(
            compress(lessons, chosen), analyser, Ranker(tiers.train_embedded(others)), verifier
        )
        write_arrays(self.held_out / bundle.CONTEXT_RANKER, "ranker", tiers.train_context(verified))

    def counts(self) -> None:
        self._count(self.corpus / "english", self._folder("whole"))

    def install(self) -> None:
        """Join the trained parts with the whole corpus's counts."""
        self.output.mkdir(parents=True, exist_ok=True)
        folders = self.held_out, self.work / "whole"
        for path in {p.name: p for folder in folders for p in folder.glob("*.model")}.values():
            with replacing(self.output / path.name) as file:
                file.write(path.read_bytes())

    @cached_property
    def _confusion_builder(self) -> ConfusionBuilder:
        analyser, predictor = bundle.english_analyser(), bundle.english_predictor()
        with open_wordnet(self.wordnet) as wordnet:
            return ConfusionBuilder(self.data / "confusions", analyser, predictor, wordnet)

    def _lessons(self) -> list[Lesson]:
        analyser = bundle.english_analyser()
        judge = Judge.load([bundle.english_pairs()])
        return [
            *labelled_lessons(self.data, judge, self._confusion_builder),
            *corpus_lessons(sources_in(self.work / "unseen"), analyser, judge),
        ]

    def _count(self, text: Path, folder: Path) -> None:
        sources, lexicon = sources_in(text), bundle.english_analyser().lexicon
        build_model(
            sorted(source.path for source in sources), folder / bundle.PAIRS, known_only=True
        )
        arrays = build_ngrams(sources, self.corpus / "ngrams", lexicon)
        write_arrays(folder / bundle.NGRAMS, "ngrams", arrays, {"stop": lexicon.words.id(".")})

    def _folder(self, name: str) -> Path:
        folder = self.work / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder


STEPS = (
    Recipe.labels,
    Recipe.analyser,
    Recipe.split,
    Recipe.gaps,
    Recipe.predictor,
    Recipe.held_out_counts,
    Recipe.words,
    Recipe.rankers,
    Recipe.counts,
    Recipe.install,
)


def _for_each_source(job: Callable[[Source], T], folder: Path) -> Iterator[T]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        yield from pool.map(job, sources_in(folder))


def _save_gaps(source: Source, folder: Path) -> None:
    analyser = bundle.english_analyser()
    rows = [gaps(analyser.analyse(passage), analyser) for passage in source.passages()]
    np.save(folder / f"{source.name}.npy", np.concatenate(rows))
