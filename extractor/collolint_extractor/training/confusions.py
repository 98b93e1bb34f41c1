"""Build the tables of confusable and of similar words."""

import math
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import numpy as np

from collolint.analysis.analyser import Analyser
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG, WordClass
from collolint.arrays import Floats, Ints, narrowest, run_starts
from collolint.judge.confusions import Confusions, Thesaurus, class_keys
from collolint.judge.predictor import Predictor
from collolint_extractor.training.sentences import MarkedText
from collolint_extractor.training.wordnet import PARTS_OF_SPEECH

NEIGHBOURS, LEAST_SIMILARITY = 6, 0.5
SYNONYM_CANDIDATES, COMMON_SENSES = 4, 3
ERRORS, LISTED = range(2)  # The first two traits.
Confusion = tuple[int, int, int]  # Word class, written lemma, meant lemma.


def build_thesaurus(lexicon: Lexicon, predictor: Predictor, wordnet: Any) -> Thesaurus:
    """Rank neighbours by their vectors' cosine, with a bonus for WordNet's synonyms."""
    keys, neighbours, similarities = [], [], []
    for kind in PARTS_OF_SPEECH:
        known = predictor.vocabulary(kind).astype(int)
        lemmas = _dictionary_words(kind, lexicon, predictor, wordnet)
        similarity = predictor.unit_vectors(lemmas) @ predictor.unit_vectors(known).T
        for row, lemma in zip(similarity, lemmas.tolist(), strict=True):
            row[np.isin(known, _synonyms(kind, lemma, lexicon, wordnet))] += 0.2
            row[known == lemma] = 0
        nearest = np.argsort(-similarity, axis=1)[:, :NEIGHBOURS]
        best = np.take_along_axis(similarity, nearest, axis=1).clip(max=1)
        keys.append(class_keys(np.array(kind), lemmas))
        neighbours.append(known[nearest])
        similarities.append((best * (best >= LEAST_SIMILARITY)).astype(np.float16))
    order = np.argsort(np.concatenate(keys))
    return Thesaurus(
        narrowest(np.concatenate(keys)[order]),
        narrowest(np.concatenate(neighbours)[order]),
        np.concatenate(similarities)[order],
    )


def _dictionary_words(
    kind: WordClass, lexicon: Lexicon, predictor: Predictor, wordnet: Any
) -> Ints:
    names = [name.replace("_", " ") for name in wordnet.all_lemma_names(PARTS_OF_SPEECH[kind])]
    lemmas = np.union1d(lexicon.words.ids(names), predictor.vocabulary(kind))
    return lemmas[predictor.has_vector(lemmas)]


def _synonyms(kind: WordClass, lemma: int, lexicon: Lexicon, wordnet: Any) -> list[int]:
    if kind not in PARTS_OF_SPEECH:
        return []
    senses = wordnet.synsets(lexicon.words[lemma].replace(" ", "_"), PARTS_OF_SPEECH[kind])
    senses = senses[:COMMON_SENSES]
    senses += [near for sense in senses for near in sense.similar_tos()]
    names = [name.replace("_", " ") for sense in senses for name in sense.lemma_names()]
    return sorted(set(lexicon.words.ids(names).tolist()) - {0, lemma})


class ConfusionBuilder:
    """Joins the listed confusions, those seen in training errors, and near synonyms."""

    def __init__(self, lists: Path, analyser: Analyser, predictor: Predictor, wordnet: Any) -> None:
        self._analyser, lexicon = analyser, analyser.lexicon
        self._listed = _read_lists(lists, lexicon)
        self._synonyms: set[Confusion] = set()
        self._nearest: set[Confusion] = set()
        for kind in (WordClass.VERB, WordClass.ADJECTIVE, WordClass.ADVERB):
            known = predictor.vocabulary(kind).astype(int)
            for written in known.tolist():
                others = np.intersect1d(
                    np.array(_synonyms(kind, written, lexicon, wordnet), int), known
                )
                nearness = predictor.unit_vectors(others) @ predictor.unit_vectors(
                    np.array(written)
                )
                nearest = others[np.argsort(-nearness)[:SYNONYM_CANDIDATES]]
                self._synonyms.update((kind, written, meant) for meant in others.tolist())
                self._nearest.update((kind, written, meant) for meant in nearest.tolist())

    def build(self, sentences: Sequence[str], essay_sentences: Sequence[str]) -> Confusions:
        lexicon, listed = self._analyser.lexicon, self._listed
        in_essays = _count_errors(essay_sentences, self._analyser)
        errors = _count_errors(sentences, self._analyser) + in_essays
        reversals = ((kind, meant, written) for kind, written, meant in [*listed, *errors])
        entries = sorted(
            (kind, written, meant)
            for kind, written, meant in {*listed, *errors, *reversals, *self._nearest}
            if kind and written and meant and written != meant
            if kind != WordClass.PREPOSITION or lexicon.links[[written, meant]].all()
        )
        written_errors: Counter[tuple[int, int]] = Counter()
        for (kind, written, _), count in errors.items():
            written_errors[kind, written] += count
        rows = [
            (
                math.log1p(errors[kind, written, meant]),
                listed.get((kind, written, meant), 0),
                math.log1p(in_essays[kind, written, meant]),
                math.log1p(errors[kind, meant, written]),
                listed.get((kind, meant, written), 0),
                math.log1p(written_errors[kind, written]),
                (kind, written, meant) in self._synonyms,
                SequenceMatcher(None, lexicon.words[written], lexicon.words[meant]).ratio(),
            )
            for kind, written, meant in entries
        ]
        traits, (kinds, lemmas, rivals) = np.array(rows, np.float16), np.array(entries).T
        keys, prior = class_keys(kinds, lemmas), _prior(traits)
        order = np.lexsort((-prior, keys))
        starts = run_starts(keys[order])
        return Confusions(
            keys=narrowest(keys[order][starts]),
            starts=narrowest(starts),
            lengths=narrowest(np.diff(starts, append=len(order))),
            meant=narrowest(rivals[order]),
            prior=prior[order].astype(np.float32),
            traits=traits[order],
        )


def rates(traits: Floats) -> Floats:
    """Estimate how often each confusion happens, in errors of the training set."""
    return np.expm1(traits[:, ERRORS], dtype=float) + traits[:, LISTED] + 0.05


def _prior(traits: Floats) -> Floats:
    return (0.6 * np.log(rates(traits)) - 1.5).clip(max=0.3)


def _read_lists(folder: Path, lexicon: Lexicon) -> dict[Confusion, float]:
    """Return each listed confusion with a weight that falls along its line."""
    listed = {}
    for path in sorted(folder.glob("*.txt")):
        kind = WordClass[path.stem.upper()]
        for line in path.read_text("utf-8").splitlines():
            written, *meant = lexicon.words.ids(
                [word.strip() for word in line.replace(":", ",").split(",")]
            ).tolist()
            for rank, lemma in enumerate(meant):
                listed[int(kind), written, lemma] = 1 / (1 + rank) ** 0.5
    return listed


def _count_errors(sentences: Sequence[str], analyser: Analyser) -> Counter[Confusion]:
    marked = MarkedText.of(sentences)
    analysis = analyser.analyse(marked.text)
    return Counter(
        (int(CLASS_OF_TAG[analysis.parse.tag[token]]), int(analysis.lemma[token]), lemma)
        for token, lemmas in marked.meant(analysis, analyser.lexicon).items()
        for lemma in lemmas
    )
