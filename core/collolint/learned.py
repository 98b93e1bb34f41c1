"""The file that `collolint learn` writes: a project's own terms, pairs and words."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, groupby
from pathlib import Path
from typing import Any, Self

from collolint.analysis.characters import fold
from collolint.analysis.pairs import Relation
from collolint.errors import CollolintError
from collolint.model.collocations import Pair

VERSION = 1

_MOST_BYTES = 8_000_000
_HEADER = "# Written by `collolint learn`, which replaces this file."
_RELATIONS = {relation.label: relation for relation in Relation}
COMPOUNDS = (Relation.ADJECTIVE_NOUN, Relation.NOUN_NOUN)
_SURE_OF_WORD, _SURE_OF_PREPOSITION = 0.97, 0.95

Roles = tuple[Collection[str], Collection[str]]
"""The lemmas that the project often uses as a relation's first word, and as its second."""


@dataclass(frozen=True)
class Entry:
    lemmas: str  # A word, a term, or a pair as `str(Pair)` gives it.
    text: str  # As the project usually writes it.
    count: int
    # A word's usual prepositions, with spaces between them.
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Learned:
    terms: Sequence[Entry] = ()
    pairs: Mapping[Relation, Sequence[Entry]] = field(default_factory=dict)
    words: Sequence[Entry] = ()  # Used in the project's own way, so the corpus is no guide to them.
    roles: Mapping[Relation, Roles] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Self:
        import tomllib  # Here, as most checks have no learned file.

        try:
            with path.open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
            if len(data) > _MOST_BYTES:
                raise ValueError(f"it is over {_MOST_BYTES // 10**6} MB")
            return cls._from_tables(tomllib.loads(data.decode("utf-8-sig")))
        except OSError as error:
            raise CollolintError(f"{path}: cannot read: {error.strerror}") from error
        except (ValueError, RecursionError) as error:
            raise CollolintError(f"{path}: {error}; `collolint learn` writes it anew") from error

    @classmethod
    def _from_tables(cls, tables: dict[str, Any]) -> Self:
        version = tables.pop("version", "none")
        if version != VERSION:
            raise ValueError(f"its version is {version!r}, and this collolint reads {VERSION}")
        roles = _roles(tables.pop("roles", {}))
        if unknown := tables.keys() - {"terms", "words", *_RELATIONS}:
            raise ValueError(f"unknown table {min(unknown)!r}")
        entries = {name: _entries(name, table) for name, table in tables.items()}
        terms, words = entries.pop("terms", ()), entries.pop("words", ())
        return cls(
            terms, {_RELATIONS[name]: pairs for name, pairs in entries.items()}, words, roles
        )

    def to_toml(self) -> str:
        """Return the file's text: an entry a line, in alphabetical order, for small diffs."""
        tables = {"terms": self.terms, "words": self.words}
        tables |= {relation.label: self.pairs.get(relation, ()) for relation in Relation}
        lines = [_HEADER, f"version = {VERSION}"]
        for name, entries in tables.items():
            if entries:
                lines += ["", f"[{name}]", *sorted(map(_line, entries))]
        for relation, (firsts, seconds) in sorted(self.roles.items()):
            lines += ["", f"[roles.{relation.label}]", *_list_lines("first", firsts)]
            lines += _list_lines("second", seconds)
        return "\n".join(lines) + "\n"

    def accepts(
        self, pair: Pair, words: Sequence[str], confidence: float = _SURE_OF_PREPOSITION
    ) -> bool:
        """`words` are the folded words from the pair's first token to its last.

        Terms and pairs always hold. The habits of single words give way to a checker that has this
        much `confidence`: "of the model" is usual, but not in "depends of the model".
        """
        return (
            (pair.relation, str(pair)) in self._pair_keys
            or " ".join(words) in self._term_parts
            or (pair.relation in COMPOUNDS and str(pair) in self._term_parts)
            or (confidence < _SURE_OF_WORD and self._has_usual_roles(pair))
            or (confidence < _SURE_OF_PREPOSITION and self._has_usual_preposition(pair))
        )

    def _has_usual_roles(self, pair: Pair) -> bool:
        if not isinstance(pair.relation, Relation):
            return False
        firsts, seconds = self.roles.get(pair.relation, ((), ()))
        is_own = pair.first in self._words or pair.second in self._words
        return is_own and pair.first in firsts and pair.second in seconds

    def _has_usual_preposition(self, pair: Pair) -> bool:
        if pair.relation == Relation.WORD_PREPOSITION and pair.first in self._words:
            return pair.second in self._words[pair.first].after.split()
        if pair.relation == Relation.PREPOSITION_NOUN and pair.second in self._words:
            return pair.first in self._words[pair.second].before.split()
        return False

    def entries_with(self, lemma: str) -> list[Entry]:
        """Return the terms and pairs that hold this lemma, the commonest first."""
        found = {
            entry.text: entry for entry in self._entries() if f" {lemma} " in f" {entry.lemmas} "
        }
        return sorted(found.values(), key=lambda entry: (-entry.count, entry.text))

    def _entries(self) -> Iterator[Entry]:
        for entries in (*self.pairs.values(), self.terms):
            yield from entries

    @cached_property
    def _pair_keys(self) -> set[tuple[Relation, str]]:
        return {(r, entry.lemmas) for r, entries in self.pairs.items() for entry in entries}

    @cached_property
    def _words(self) -> dict[str, Entry]:
        return {entry.lemmas: entry for entry in self.words}

    @cached_property
    def _term_parts(self) -> set[str]:
        spellings = (s.split()[:8] for term in self.terms for s in (term.lemmas, fold(term.text)))
        return {
            " ".join(words[first : last + 1])
            for words in spellings
            for first, last in combinations(range(len(words)), 2)
        }


def _entries(name: str, table: object) -> tuple[Entry, ...]:
    if not isinstance(table, dict):
        raise ValueError(f"{name!r} is not a table")
    entries = []
    for lemmas, fields in table.items():
        match fields:
            case {"count": int(count), **texts} if all(type(t) is str for t in texts.values()):
                before, after = (str(texts.get(side, "")) for side in ("before", "after"))
                entries.append(Entry(lemmas, str(texts.get("text", lemmas)), count, before, after))
            case _:
                raise ValueError(f'{lemmas!r} is not of the form {{ count = 3, text = "..." }}')
    return tuple(entries)


def _line(entry: Entry) -> str:
    text = entry.text if entry.text != entry.lemmas else ""
    texts = {"text": text, "before": entry.before, "after": entry.after}
    fields = "".join(f", {name} = {_quoted(value)}" for name, value in texts.items() if value)
    return f"{_quoted(entry.lemmas)} = {{ count = {entry.count}{fields} }}"


def _roles(table: object) -> dict[Relation, Roles]:
    if not isinstance(table, dict):
        raise ValueError("'roles' is not a table")
    roles: dict[Relation, Roles] = {}
    for name, sides in table.items():
        match sides:
            case {"first": list(firsts), "second": list(seconds)} if name in _RELATIONS:
                roles[_RELATIONS[name]] = set(map(str, firsts)), set(map(str, seconds))
            case _:
                raise ValueError(f"roles.{name} is not a relation with lists 'first' and 'second'")
    return roles


def _list_lines(name: str, words: Collection[str]) -> Iterator[str]:
    """Give each initial a line, so that a new word changes just one."""
    yield f"{name} = ["
    for _, alike in groupby(sorted(words), key=lambda word: word[:1]):
        yield f"  {', '.join(map(_quoted, alike))},"
    yield "]"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
