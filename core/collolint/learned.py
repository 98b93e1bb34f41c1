"""The file that `collolint learn` writes: a project's own terms and pairs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any, Self

from collolint.analysis.characters import fold
from collolint.analysis.pairs import Relation
from collolint.errors import CollolintError
from collolint.model.collocations import Pair

FILE_NAME = "collolint-learned.toml"
VERSION = 1
ANY = "*"
"""Stands for every partner of a word that the project uses in a way of its own."""

_MOST_BYTES = 8_000_000
_HEADER = "# Written by `collolint learn`, which replaces this file. These are never flagged."
_RELATIONS = {relation.label: relation for relation in Relation}


@dataclass(frozen=True)
class Entry:
    lemmas: str  # A term, or a pair as `str(Pair)` gives it.
    text: str  # As the project usually writes it.
    count: int


@dataclass(frozen=True)
class Learned:
    terms: Sequence[Entry] = ()
    pairs: Mapping[Relation, Sequence[Entry]] = field(default_factory=dict)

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
        if unknown := tables.keys() - {"terms", *_RELATIONS}:
            raise ValueError(f"unknown table {min(unknown)!r}")
        entries = {name: _entries(name, table) for name, table in tables.items()}
        terms = entries.pop("terms", ())
        return cls(terms, {_RELATIONS[name]: pairs for name, pairs in entries.items()})

    def to_toml(self) -> str:
        """Return the file's text: an entry a line, in alphabetical order, for small diffs."""
        tables = {"terms": self.terms} | {r.label: self.pairs.get(r, ()) for r in Relation}
        lines = [_HEADER, f"version = {VERSION}"]
        for name, entries in tables.items():
            if entries:
                lines += ["", f"[{name}]", *sorted(map(_line, entries))]
        return "\n".join(lines) + "\n"

    def accepts(self, pair: Pair, words: Sequence[str]) -> bool:
        """`words` are the folded words from the pair's first token to its last."""
        shapes = pair, replace(pair, first=ANY), replace(pair, second=ANY)
        if any((pair.relation, str(shape)) in self._pair_keys for shape in shapes):
            return True
        return " ".join(words) in self._term_parts

    def entries_with(self, lemma: str) -> list[Entry]:
        """Return the terms and pairs that hold this lemma, the commonest first."""
        found = {
            entry.text: entry
            for entry in self._entries()
            if f" {lemma} " in f" {entry.lemmas} " and ANY not in entry.lemmas
        }
        return sorted(found.values(), key=lambda entry: (-entry.count, entry.text))

    def _entries(self) -> Iterator[Entry]:
        for entries in (*self.pairs.values(), self.terms):
            yield from entries

    @cached_property
    def _pair_keys(self) -> set[tuple[Relation, str]]:
        return {(r, entry.lemmas) for r, entries in self.pairs.items() for entry in entries}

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
            case {"count": int(count)} if isinstance(text := fields.get("text", lemmas), str):
                entries.append(Entry(lemmas, text, count))
            case _:
                raise ValueError(f'{lemmas!r} is not of the form {{ count = 3, text = "..." }}')
    return tuple(entries)


def _line(entry: Entry) -> str:
    lemmas, text = (json.dumps(s, ensure_ascii=False) for s in (entry.lemmas, entry.text))
    fields = f"count = {entry.count}" + (f", text = {text}" if text != lemmas else "")
    return f"{lemmas} = {{ {fields} }}"
