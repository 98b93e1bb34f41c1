"""What a check returns. Offsets count code points in the source, and ends are exclusive."""

from dataclasses import dataclass, replace
from typing import Self

from collolint.model.collocations import Usage


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Suggestion:
    text: str  # Inflected and cased to take the flagged word's place.
    edits: tuple[Edit, ...]  # That replacement, then any change to the "a" or "an" before it.
    usage: Usage


@dataclass(frozen=True)
class Finding:
    start: int
    end: int
    text: str
    partner: str  # The other word of the pair, as written.
    usage: Usage  # The written pair, as lemmas, with its counts.
    suggestions: tuple[Suggestion, ...]
    confidence: float  # The estimated chance that the pair is wrong.
    fixable: bool  # Whether the first suggestion is safe to apply unread.
    message: str
    key: str  # Identifies the finding by its word and neighbours, wherever it stands.

    @property
    def relation(self) -> str:
        return self.usage.pair.relation.label

    def moved(self, offset: int) -> Self:
        """Return this finding as it stands with `offset` more characters before it."""
        suggestions = tuple(
            replace(s, edits=tuple(Edit(e.start + offset, e.end + offset, e.text) for e in s.edits))
            for s in self.suggestions
        )
        start, end = self.start + offset, self.end + offset
        return replace(self, start=start, end=end, suggestions=suggestions)
