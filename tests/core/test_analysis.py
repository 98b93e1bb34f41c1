import pytest

from collolint.analysis.pairs import Relation
from collolint.formats.mask import BREAK, OPAQUE, SKIP
from collolint.model.bundle import english_analyser


def pairs_in(masked):
    analyser = english_analyser()
    analysis = analyser.analyse(masked)
    pairs, lemmas = analysis.pairs, [analyser.lexicon.words[lemma] for lemma in analysis.lemma]
    columns = zip(pairs.relation, pairs.first, pairs.second, pairs.distance, strict=True)
    return {(Relation(r).label, lemmas[a], lemmas[b], int(d)) for r, a, b, d in columns}


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("She played an important role.", ("verb-object", "play", "role", 3)),
        ("Many mistakes were made.", ("verb-object", "make", "mistake", -2)),
        ("The mistake that he made was big.", ("verb-object", "make", "mistake", -3)),
        ("They gave up their jobs.", ("verb-object", "give up", "job", 3)),
        ("We took a lot of photos.", ("verb-object", "take", "photo", 4)),
        ("Could you do me a favour?", ("verb-object", "do", "favor", 3)),
        ("We sat in traffic.", ("verb-preposition-noun", "sit", "traffic", 2)),
        ("We had heavier rain.", ("adjective-noun", "heavy", "rain", 1)),
        ("It is highly unlikely.", ("adverb-adjective", "highly", "unlikely", 1)),
        ("It rained heavily.", ("adverb-verb", "heavily", "rain", -1)),
        ("There were traffic jams.", ("noun-noun", "traffic", "jam", 1)),
        ("It depends on you.", ("word-preposition", "depend", "on", 1)),
        ("We left on Monday.", ("preposition-noun", "on", "monday", 1)),
        ("WE HAD HEAVY RAIN.", ("adjective-noun", "heavy", "rain", 1)),
        (f"We had {SKIP}heavy{SKIP}\nrain.", ("adjective-noun", "heavy", "rain", 1)),
    ],
)
def test_pairs(text, pair):
    assert pair in pairs_in(text)


@pytest.mark.parametrize("barrier", [BREAK, f" {OPAQUE * 4} ", ". "])
def test_no_pair_crosses_a_barrier(barrier):
    assert not {pair for pair in pairs_in(f"We had heavy{barrier}rain today.") if "rain" in pair[2]}


def test_a_sentence_is_parsed_alike_whatever_surrounds_it():
    first, second = "They reached a final decision", "Heavy rain fell on the old town"
    assert pairs_in(first + BREAK + second) == pairs_in(first) | pairs_in(second)


def test_an_amount_does_not_take_its_noun_from_the_next_block():
    first, second = "They made a lot", "Of mistakes and men"
    assert pairs_in(first + BREAK + second) == pairs_in(first) | pairs_in(second)
