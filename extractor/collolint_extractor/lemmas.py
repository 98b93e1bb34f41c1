"""From a word as a user types it to the lemmas that it may stand for."""

from collolint.analysis.characters import fold
from collolint.model.bundle import english_analyser
from collolint.model.words import UNKNOWN


def possible_lemmas(typed: str) -> list[str]:
    """Return the word itself and then its lemmas: "turned on" gives "turn on" too."""
    word = " ".join(fold(typed).split())
    head, space, particle = word.partition(" ")
    lexicon = english_analyser().lexicon
    ids = lexicon.lemmas[:, lexicon.words.id(head)].tolist()
    lemmas = [lexicon.words[lemma] + space + particle for lemma in ids if lemma != UNKNOWN]
    return list(dict.fromkeys([word, *lemmas]))
