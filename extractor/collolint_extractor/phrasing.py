"""Xtract's second stage: grow a pair into its usual phrase, from the text that the shards keep."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from collolint.analysis.tags import PREPOSITIONS
from collolint.arrays import Bools, Ints, find, mix, run_starts, spread_ranges
from collolint.model.pairs import Untyped
from collolint.model.phrases import GAP, LOOSE
from collolint_extractor.resources import Resources
from collolint_extractor.shards import BARRIER, ShardStore

STEADY_SHARE = 0.75
FILLER_SHARE = 0.08  # The commonest words between a pair are shown from this share on.
REACH = 4  # Words on each side.
_SPACE_BEFORE_CLITIC = re.compile(" (?='|n't)")


@dataclass(frozen=True)
class Targets:
    """Distinct pairs, each at one distance. `first` and `second` are word keys."""

    relation: Ints
    first: Ints
    second: Ints
    link: Ints
    distance: Ints
    count: Ints

    def __getitem__(self, index: Ints) -> "Targets":
        return Targets(*(column[index] for column in vars(self).values()))


def usual_phrases(
    store: ShardStore, targets: Targets, sample: int, resources: Resources
) -> list[str]:
    """Return each target's phrase, with marks, judged on about `sample` occurrences at most."""
    if not len(targets.count):
        return []
    # A shard has an untyped pair in one order only.
    turned = (targets.relation == Untyped.NEARBY) & (targets.first > targets.second)
    first, second = np.where(
        turned, [targets.second, targets.first], [targets.first, targets.second]
    )
    distance = np.where(turned, -targets.distance, targets.distance)
    keys, index, back = np.unique(
        _row_keys(targets.relation, first, second, targets.link, distance),
        return_index=True,
        return_inverse=True,
    )
    targets = Targets(targets.relation, first, second, targets.link, distance, targets.count)[index]
    width = int(abs(distance).max()) + 1 + 2 * REACH
    needed = np.cumsum(np.minimum(targets.count, sample)) * (width + 8) * 2 * 8
    rounds = np.split(np.arange(len(keys)), run_starts(needed // resources.working_bytes)[1:])
    words, is_loose = [], []
    for number, part in enumerate(rounds):
        resources.progress("Finding the usual phrases", number / len(rounds))
        owner, contexts = _concordance(store, keys[part], targets.count[part], sample, width)
        found = _usual_words(owner, contexts, targets[part])
        words.append(found[0])
        is_loose.append(found[1])
    phrases = list(_spell(store, targets, np.concatenate(words), np.concatenate(is_loose)))
    return [phrases[at] for at in back.tolist()]


def _row_keys(relation: Ints, first: Ints, second: Ints, link: Ints, distance: Ints) -> Ints:
    place = relation.astype(int) * 256 + distance + 128
    return mix(mix(first + link) + second) + place.astype(np.uint64)


def _concordance(
    store: ShardStore, keys: Ints, counts: Ints, sample: int, width: int
) -> tuple[Ints, Ints]:
    """Return the sampled occurrences' targets, and their word keys with a row for each place."""
    owners, contexts, offset = [], [], 0
    for shard in store:
        members = shard.keys[shard.first], shard.keys[shard.second]
        target = find(keys, _row_keys(shard.relation, *members, shard.link, shard.distance))
        rows, count = np.flatnonzero(target >= 0), shard.count.astype(int)
        which, entry = spread_ranges((np.cumsum(count) - count)[rows], count[rows])
        rows = rows[which]
        draw = mix((entry + offset).astype(np.uint64)) % counts[target[rows]].astype(np.uint64)
        rows, entry = rows[draw < sample], entry[draw < sample]
        left = shard.positions[entry].astype(int) + np.minimum(shard.distance[rows], 0)
        places = left + np.arange(-REACH, width - REACH)[:, None]
        owners.append(target[rows])
        contexts.append(shard.keys[shard.text.take(places, mode="clip")])
        offset += len(shard.positions)
    return np.concatenate(owners), np.concatenate(contexts, axis=1)


def _commonest(owner: Ints, values: Ints, owners: int) -> tuple[Ints, Ints]:
    """Return for each owner the index of one of its commonest values, and that value's count."""
    packed = owner.astype(np.uint64) << np.uint64(40) | mix(values) >> np.uint64(24)
    order = np.argsort(packed)
    starts = run_starts(packed[order])
    counts, examples = np.diff(starts, append=len(order)), order[starts]
    best = np.zeros(owners, int)
    np.maximum.at(best, owner[examples], counts << 32 | np.arange(len(starts)))
    return examples[best & 0xFFFFFFFF], best >> 32


def _usual_words(owner: Ints, contexts: Ints, targets: Targets) -> tuple[Ints, Bools]:
    """Return each target's usual word in each place, or BARRIER, and which of them are loose."""
    size, gap = len(targets.count), abs(targets.distance)
    seen = np.bincount(owner, minlength=size)
    words = np.full((size, len(contexts)), BARRIER, np.uint64)
    for at, column in enumerate(contexts):
        example, count = _commonest(owner, column, size)
        words[:, at] = np.where(count > STEADY_SHARE * seen, column[example], BARRIER)

    # The other words of the span come from its commonest wording, so that they agree.
    place = np.arange(len(contexts)) - REACH
    leads_with_lemma = (targets.relation != Untyped.NEARBY) & (targets.distance > 0)
    in_wording = (place >= leads_with_lemma[:, None]) & (place <= gap[:, None])
    wording = np.zeros(len(owner), np.uint64)
    for column, applies in zip(contexts, in_wording.T, strict=True):
        wording = mix(wording + column * applies[owner])
    example, count = _commonest(owner, wording, size)
    is_between = (place > 0) & (place < gap[:, None])
    is_typical = count >= np.maximum(2, FILLER_SHARE * seen)
    is_filled = (words == BARRIER) & in_wording & (~is_between | is_typical[:, None])
    return np.where(is_filled, contexts[:, example].T, words), is_filled & is_between


def _spell(store: ShardStore, targets: Targets, words: Ints, is_loose: Bools) -> Iterator[str]:
    vocabulary = store.vocabulary(np.concatenate([words.ravel(), targets.first]))
    rows = zip(vocabulary.spell(targets.first), targets.link, targets.distance, strict=True)
    for (lemma, link, distance), keys, loose in zip(rows, words, is_loose, strict=True):
        required = [*lemma.split()[1:], PREPOSITIONS[link - 1] if link else ""]
        written = [
            LOOSE + word if is_marked and word and word not in required else word
            for word, is_marked in zip(vocabulary.spell(keys), loose.tolist(), strict=True)
        ]
        yield _phrase(written, lemma, REACH + abs(int(distance)))


def _phrase(written: Sequence[str], lemma: str, right: int) -> str:
    start, end = REACH, right + 1
    while start and written[start - 1]:
        start -= 1
    while end < min(len(written), right + 1 + REACH) and written[end]:
        end += 1
    head, _, particle = lemma.partition(" ")
    left = written[REACH] or (head if particle in written[start:end] else lemma)
    words = [*written[start:REACH], left, *written[REACH + 1 : end]]
    words = words[1:] if words[0].startswith(("'", "n't")) else words
    return _SPACE_BEFORE_CLITIC.sub("", " ".join(word or GAP for word in words))
