"""Build the lexicon from the corpus's word counts, lemminflect and WordNet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import lemminflect
import numpy as np

from collolint.analysis.characters import word_keys
from collolint.analysis.lexicon import Lexicon
from collolint.analysis.tags import CLASS_OF_TAG, PREPOSITIONS, Tag, WordClass
from collolint.analysis.tokens import Shape, tokenize
from collolint.arrays import narrowest
from collolint.model.words import Words
from collolint_extractor.training.sources import Source
from collolint_extractor.training.teacher import PENN_TAGS, Labelled
from collolint_extractor.training.wordnet import PARTS_OF_SPEECH

FORMS = 52_000
PARTICLES = {
    *("up", "down", "out", "off", "on", "in", "over", "away", "back", "around", "round", "along"),
    *("through", "apart", "together", "aside", "forward", "about", "across"),
}
AUXILIARY_FORMS = {"did", "does", "has", "had", "having", "am", "is", "are", "was", "were", "been"}
# Where a verb has two participles, the one that suits most senses and both sides of the Atlantic.
PARTICIPLES = {"get": "got", "light": "lit", "spell": "spelled", "bear": "borne", "lie": "lain"}
UNIVERSAL_TAGS = {
    WordClass.NOUN: "NOUN",
    WordClass.VERB: "VERB",
    WordClass.ADJECTIVE: "ADJ",
    WordClass.ADVERB: "ADV",
}
# British spellings count with the American ones.
RESPELLINGS = {
    re.compile(r"(?<=...)our(?=$|ite|abl|ful|hood|less|al|ing|ed)"): "or",
    re.compile(r"(?<=...)is(?=e$|ed$|ing$|ation|er$)"): "iz",
    re.compile(r"yse$"): "yze",
    re.compile(r"(?<=..[tb])re$"): "er",
    re.compile(r"^(def|off|lic)ence$"): r"\1ense",
    re.compile(r"(?<=gram)me$|(?<=catalog)ue$|(?<=^toward)s$|(?<=^among)st$"): "",
    re.compile(r"^(fulfi|enro)l$"): r"\1ll",
    re.compile(r"^practise$"): "practice",
}


@dataclass
class Census:
    """How often each word occurs: in all, in lower case, after "a" and after "an"."""

    spellings: dict[int, str] = field(default_factory=dict)
    total: Counter[int] = field(default_factory=Counter)
    lower: Counter[int] = field(default_factory=Counter)
    after_a: Counter[int] = field(default_factory=Counter)
    after_an: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Census") -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)


def take_census(source: Source) -> Census:
    census, (a, an) = Census(), word_keys(["a", "an"])
    for passage in source.passages(2_000_000):
        tokens = tokenize(passage)
        before = np.roll(tokens.key, 1)
        keys, first, counts = np.unique(tokens.key, return_index=True, return_counts=True)
        census.spellings.update(zip(keys.tolist(), tokens.spellings(first), strict=True))
        census.total.update(dict(zip(keys.tolist(), counts.tolist(), strict=True)))
        for counter, chosen in (
            (census.lower, tokens.shape == Shape.LOWER),
            (census.after_a, before == a),
            (census.after_an, before == an),
        ):
            keys, counts = np.unique(tokens.key[chosen], return_counts=True)
            counter.update(dict(zip(keys.tolist(), counts.tolist(), strict=True)))
    return census


def build_lexicon(census: Census, samples: Iterable[Labelled], wordnet: Any) -> Lexicon:
    # Names need fewer ids than words do: they are never suggested.
    ranked = sorted(census.total, key=lambda k: (-census.total[k] - 3 * census.lower[k], k))[:FORMS]
    forms = [census.spellings[key] for key in sorted(ranked, key=lambda k: -census.total[k])]
    known, class_counts, seen_phrasals = set(forms), *_read_samples(samples)
    lemmas = {kind: {form: _lemma(form, kind, known) for form in forms} for kind in UNIVERSAL_TAGS}
    lemmas[WordClass.PREPOSITION] = {form: _respell(form, known) for form in forms}
    dictionary = {
        kind: set(wordnet.all_lemma_names(part)) for kind, part in PARTS_OF_SPEECH.items()
    }
    phrasals = _phrasal_verbs(seen_phrasals, dictionary[WordClass.VERB], lemmas[WordClass.VERB])
    inflections = _inflections(lemmas, dictionary)
    rare_forms = sorted(set(inflections.values()) - known)
    for (lemma, tag), form in inflections.items():
        lemmas[CLASS_OF_TAG[tag]].setdefault(form, lemma)
    spellings = ["", *forms, *rare_forms, *phrasals]
    words, ids = Words.of(spellings[1:]), {word: number for number, word in enumerate(spellings)}

    table = np.array(
        [[ids[lemmas.get(kind, {}).get(word, word)] for word in spellings] for kind in WordClass]
    )
    for number, word in enumerate(spellings):
        usual = class_counts[word].most_common(1)
        # Auxiliaries have no class, and "did" should still count with "do".
        is_classed = usual and (usual[0][0] or word not in AUXILIARY_FORMS)
        table[0, number] = table[usual[0][0] if is_classed else _guess_class(word, lemmas), number]
    keys = words.keys.tolist()
    is_common = np.array([5 * census.lower[key] >= census.total[key] for key in keys])
    is_common[0] = False
    inflected = sorted((ids[w] * len(Tag) + tag, ids[f]) for (w, tag), f in inflections.items())
    parts = [phrasal.split() for phrasal in phrasals]
    joined = sorted((ids[v] * len(ids) + ids[p], ids[f"{v} {p}"]) for v, p in parts)
    inflection_keys, inflected_forms = map(narrowest, np.array(inflected).T)
    phrasal_keys, phrasal_lemmas = map(narrowest, np.array(joined).T)
    return Lexicon(
        words,
        narrowest(table),
        inflection_keys,
        inflected_forms,
        phrasal_keys,
        phrasal_lemmas,
        is_common,
        np.array([_takes_an(word, key, census) for word, key in zip(spellings, keys, strict=True)]),
    )


def _read_samples(
    samples: Iterable[Labelled],
) -> tuple[dict[str, Counter[int]], Counter[tuple[str, str]]]:
    class_counts: dict[str, Counter[int]] = defaultdict(Counter)
    phrasals: Counter[tuple[str, str]] = Counter()
    for tokens, labels in samples:
        words = tokens.spellings(np.arange(len(tokens)))
        for (word, kind), count in Counter(
            zip(words, CLASS_OF_TAG[labels[:, 0]].tolist(), strict=True)
        ).items():
            class_counts[word][kind] += count
        for at in np.flatnonzero(labels[:, 0] == Tag.PARTICLE).tolist():
            phrasals[words[at + int(labels[at, 1])], words[at]] += 1
    return class_counts, phrasals


def _guess_class(word: str, lemmas: dict[WordClass, dict[str, str]]) -> WordClass:
    return WordClass.VERB if lemmas[WordClass.VERB].get(word, word) != word else WordClass.NOUN


def _respell(word: str, known: set[str]) -> str:
    variants = (pattern.sub(ending, word) for pattern, ending in RESPELLINGS.items())
    return next((variant for variant in variants if variant != word and variant in known), word)


def _lemma(form: str, kind: WordClass, known: set[str]) -> str:
    listed = lemminflect.getAllLemmas(form)
    options = list(listed.get(UNIVERSAL_TAGS[kind], ()))
    if not options and kind in (WordClass.NOUN, WordClass.VERB):
        if form.endswith("s") and not form.endswith(("ss", "us", "is")) and len(form) > 3:
            options = [form[:-1], form[:-2], form[:-3] + "y"]
        elif kind is WordClass.VERB and (stem := re.sub("(ed|ing)$", "", form)) != form:
            options = [stem + "e", stem, stem[:-1]]
    if kind is WordClass.NOUN:
        options.sort(key=lambda option: not (form.endswith("ves") and option.endswith(("f", "fe"))))
    # "Best" and "worse" have collocates of their own.
    if kind is WordClass.ADVERB or (
        options and kind is WordClass.ADJECTIVE and options[0][0] != form[0]
    ):
        options = []
    return _respell(next((option for option in options if option in known), form), known)


def _phrasal_verbs(
    seen: Counter[tuple[str, str]], dictionary: set[str], lemmas: dict[str, str]
) -> list[str]:
    counts: Counter[tuple[str, str]] = Counter()
    listed = [(tuple(entry.split("_")), 2) for entry in dictionary if entry.count("_") == 1]
    for (verb, particle), count in [*seen.items(), *listed]:
        if verb in lemmas and particle in PARTICLES:
            counts[lemmas[verb], particle] += count
    return sorted(" ".join(parts) for parts, count in counts.items() if count >= 2)


def _inflections(
    lemmas: dict[WordClass, dict[str, str]], dictionary: dict[WordClass, set[str]]
) -> dict[tuple[str, Tag], str]:
    inflections = {}
    for kind in (WordClass.NOUN, WordClass.VERB, WordClass.ADJECTIVE):
        attested = lemmas[kind]
        for lemma in sorted(set(attested.values()) & dictionary[kind] - set(PREPOSITIONS)):
            listed = lemminflect.getAllInflections(lemma, UNIVERSAL_TAGS[kind])
            listed.setdefault("VBN", listed.get("VBD", ()))
            for tag in Tag:
                if CLASS_OF_TAG[tag] != kind or "_" not in tag.name:
                    continue
                options = listed.get(PENN_TAGS[tag], ())
                form = next((form for form in options if form in attested), None)
                # A verb has all its forms, attested or not; "informations" does not exist.
                if form is None and kind is WordClass.VERB and options and options[0].isalpha():
                    form = options[0]
                if form is not None:
                    inflections[lemma, tag] = form
    return inflections | {(verb, Tag.VERB_PARTICIPLE): form for verb, form in PARTICIPLES.items()}


def _takes_an(word: str, key: int, census: Census) -> bool:
    if census.after_a[key] + census.after_an[key] >= 5:
        return census.after_an[key] > census.after_a[key]
    return word.startswith(tuple("aeiou")) and not word.startswith(("eu", "uni", "use", "usu"))
