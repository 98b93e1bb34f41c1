import random

import pytest

from collolint_extractor import build_model, sharding

SUBJECTS = ["Teachers", "They", "Parents", "We", "Doctors", "Our neighbours"]
QUALITIES = ["important", "key", "major", "central", "small", "vital"]
PLACES = ["school", "family", "city", "project", "company", "village", "story"]
THINGS = ["game", "song", "piano", "record", "card", "trick", "tune", "match"]
VERBS = ["wanted", "described", "changed", "forgot", "liked", "accepted", "explained"]
FRAMES = {
    "{subject} play {article} {quality} role in the {place}.": 20,
    "{subject} made a decision about the {place}.": 14,
    "{subject} {verb} the decision.": 4,
    "{subject} {verb} the role.": 4,
    "{subject} played the {thing}.": 6,
    "{subject} made the {thing}.": 3,
    "{subject} turned on the light in the {place}.": 6,
    "Heavy rain fell on the {place}.": 8,
    "{subject} {verb} the {quality} rain.": 3,
    "The result depends on the {thing}.": 6,
}


def _sentences(count, seed=0):
    chance = random.Random(seed)
    for frame in chance.choices(list(FRAMES), list(FRAMES.values()), k=count):
        quality = chance.choice(QUALITIES)
        yield frame.format(
            subject=chance.choice(SUBJECTS),
            article="an" if quality[0] in "aeiou" else "a",
            quality=quality,
            place=chance.choice(PLACES),
            thing=chance.choice(THINGS),
            verb=chance.choice(VERBS),
        )


@pytest.fixture(scope="session")
def sentences():
    """Make English sentences in which a few collocations stand out."""
    return lambda count, seed=0: list(_sentences(count, seed))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, sentences):
    folder = tmp_path_factory.mktemp("corpus")
    for number in range(12):
        (folder / f"{number:02}.txt").write_text("\n".join(sentences(200, number)))
    return folder


@pytest.fixture(scope="session")
def model(tmp_path_factory, corpus):
    return build_model(corpus, tmp_path_factory.mktemp("model") / "small.model").path


@pytest.fixture
def small_shards(monkeypatch):
    """Make a shard of each file of the corpus."""
    monkeypatch.setattr(sharding, "SHARD_CHARACTERS", 1000)
