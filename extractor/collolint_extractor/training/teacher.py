"""Label a sample of the corpus with spaCy, for our parser to imitate."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc

from collolint.analysis.characters import fold
from collolint.analysis.parser import OFFSETS
from collolint.analysis.tags import CLASS_OF_TAG, Tag, WordClass
from collolint.analysis.tokens import Tokens, tokenize
from collolint.arrays import Ints, run_starts
from collolint_extractor.training.sources import Source

TEACHER = "en_core_web_md"
PENN_TAGS = {
    Tag.NOUN: "NN",
    Tag.NOUN_PLURAL: "NNS",
    Tag.NAME: "NNP NNPS",
    Tag.VERB: "VB VBP",
    Tag.VERB_THIRD: "VBZ",
    Tag.VERB_PAST: "VBD",
    Tag.VERB_PARTICIPLE: "VBN",
    Tag.VERB_ING: "VBG",
    Tag.ADJECTIVE: "JJ",
    Tag.ADJECTIVE_COMPARATIVE: "JJR",
    Tag.ADJECTIVE_SUPERLATIVE: "JJS",
    Tag.ADVERB: "RB",
    Tag.ADVERB_COMPARATIVE: "RBR RBS",
    Tag.PREPOSITION: "IN",
    Tag.PARTICLE: "RP",
    Tag.AUXILIARY: "MD",
    Tag.DETERMINER: "DT PDT",
    Tag.POSSESSIVE: "PRP$ POS",
    Tag.PRONOUN: "PRP EX",
    Tag.WH_WORD: "WDT WP WP$ WRB",
    Tag.CONJUNCTION: "CC",
    Tag.INFINITIVE_TO: "TO",
    Tag.NUMBER: "CD",
    Tag.PUNCTUATION: ". , : `` '' -LRB- -RRB- HYPH NFP",
}
_TAG_OF_PENN = {penn: tag for tag, names in PENN_TAGS.items() for penn in names.split()}
_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"}


class Labelled(NamedTuple):
    tokens: Tokens
    labels: Ints  # [token, (tag, offset of the target, offset of the governor)]

    @classmethod
    def load(cls, path: Path) -> "Labelled":
        with np.load(path) as file:
            return cls(tokenize(file["text"].tobytes().decode()), file["labels"])


@cache
def _teacher() -> Any:
    return spacy.load(TEACHER, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])


def label_sample(source: Source, folder: Path) -> None:
    """Save a sample of the source with each token's tag and the offsets of its two pointers."""
    # The sample grows with the root of the source's size, which favours the small, everyday ones.
    text = source.sample(min(1.0, 80 / source.path.stat().st_size ** 0.5))
    tokens, teacher = tokenize(text), _teacher()
    words = [tokens.written(index).replace("’", "'") for index in range(len(tokens))]
    starts = run_starts(tokens.sentence).tolist()
    sentences = (
        Doc(teacher.vocab, words[start:end], sent_starts=[True] + [False] * (end - start - 1))
        for start, end in zip(starts, [*starts[1:], len(words)], strict=True)
    )
    labels = [_label(token) for doc in teacher.pipe(sentences, batch_size=128) for token in doc]
    with (folder / f"{source.name}.npz").open("wb") as file:
        np.savez(
            file, text=np.frombuffer(text.encode(), np.uint8), labels=np.array(labels, np.int8)
        )


def _label(token: Any) -> tuple[int, int, int]:
    tag = _tag(token)
    is_governed = tag is Tag.PREPOSITION and token.dep_ in ("prep", "dative", "agent")
    offsets = [
        0 if other is None or abs(other.i - token.i) > OFFSETS[-1] else other.i - token.i
        for other in (_target(token, tag), token.head if is_governed else None)
    ]
    return tag, offsets[0], offsets[1]


def _tag(token: Any) -> Tag:
    tag = _TAG_OF_PENN.get(token.tag_, Tag.OTHER)
    if CLASS_OF_TAG[tag] == WordClass.VERB:
        return Tag.AUXILIARY if token.dep_ in ("aux", "auxpass") or fold(token.text) in _BE else tag
    if token.dep_ == "prt":
        return Tag.PARTICLE
    if token.dep_ == "neg":
        return Tag.OTHER
    if tag is Tag.PREPOSITION and token.dep_ == "mark":
        return Tag.SUBORDINATOR
    return Tag.ADVERB if tag is Tag.PARTICLE else tag


def _child(token: Any, *relations: str) -> Any:
    return next((child for child in token.children if child.dep_ in relations), None)


def _target(token: Any, tag: Tag) -> Any:
    kind, relation = CLASS_OF_TAG[tag], token.dep_
    if kind == WordClass.VERB:
        return _object(token, tag)
    if kind == WordClass.PREPOSITION:
        return _child(token, "pobj", "pcomp")
    if kind == WordClass.ADJECTIVE and relation == "acomp" and fold(token.head.text) in _BE:
        # In "the task is hard to do", the adjective does not describe the subject.
        return None if _child(token, "xcomp", "ccomp") else _child(token.head, "nsubj")
    modifiers = {
        WordClass.ADJECTIVE: ("amod", "compound"),
        WordClass.NOUN: ("compound",),
        WordClass.ADVERB: ("advmod",),
    }
    return token.head if tag is Tag.PARTICLE or relation in modifiers.get(kind, ()) else None


def _object(verb: Any, tag: Tag) -> Any:
    """Return the noun that a verb acts on, in the active, the passive or a relative clause."""
    found = _child(verb, "dobj") or _child(verb, "nsubjpass")
    if verb.dep_ == "relcl":
        if found is not None:
            return verb.head if found.tag_ in ("WDT", "WP") else found
        subject = _child(verb, "nsubj")
        has_gap = subject is not None and not any(
            t.tag_[0] == "W" for t in (subject, verb.left_edge)
        )
        strands = any(c.dep_ == "prep" and not c.n_rights for c in verb.children)
        if has_gap and not strands and _child(verb, "xcomp", "ccomp", "acomp") is None:
            return verb.head
    if found is None and tag is Tag.VERB_PARTICIPLE and verb.dep_ in ("acl", "amod"):
        return verb.head
    return found
