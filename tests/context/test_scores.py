"""What the real default model says."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collolint.context.masked_model import Gap, MaskedModel
from collolint.context.windows import WINDOW

MISTAKE = Gap("She ", " a serious mistake in the exam.", ("made", "did", "had"))
RAIN = Gap("The match was stopped by ", " rain.", ("heavy", "strong", "the"))
DEPENDS = Gap("The price depends ", " the size of the room.", ("on", "upon", "of"))
LIGHT = Gap("It was dark, so he ", " the light.", ("turned on", "turned up", "opened", "ate up"))


@pytest.mark.parametrize(
    ("gap", "expected", "entropy"),  # From transformers, in float32.
    [
        (MISTAKE, (-0.04, -7.64, -6.87), 0.24),
        (RAIN, (-0.33, -8.65, -1.77), 1.16),
        (DEPENDS, (-0.01, -4.56, -10.45), 0.07),
    ],
)
def test_int8_agrees_with_float32(roberta, gap, expected, entropy):
    [scores] = roberta.score([gap])
    assert scores.log_probabilities == pytest.approx(expected, abs=0.5)
    assert scores.entropy == pytest.approx(entropy, abs=0.15)
    assert scores.best == scores.log_probabilities[0]
    assert scores.pieces == (1, 1, 1)


def test_a_phrase_competes_with_single_words(roberta):
    [scores] = roberta.score([LIGHT])
    turned_on, *others = scores.log_probabilities
    assert scores.pieces == (2, 2, 1, 2)
    assert turned_on > max(others) + 1


def test_a_rare_word_that_fits_beats_a_common_one_that_does_not(roberta):
    [scores] = roberta.score([Gap(RAIN.before, RAIN.after, ("torrential", "strong"))])
    assert scores.pieces == (2, 1)
    assert scores.log_probabilities[0] > scores.log_probabilities[1] + 3


def test_a_hole_can_open_the_sentence(roberta):
    [scores] = roberta.score([Gap("", " rain fell all night.", ("Heavy", "Strong"))])
    assert scores.log_probabilities[0] > scores.log_probabilities[1] + 2


def test_scores_do_not_depend_on_the_batch(roberta):
    gaps = [Gap(f"{who} ", MISTAKE.after, ("made", "did")) for who in ("I", "We", "@", "9")] * 2
    gaps += [MISTAKE, RAIN, LIGHT, Gap("She ", " a serious mistake in the exam", ("owned up",))]
    assert roberta.score(gaps) == [roberta.score([gap])[0] for gap in gaps]
    assert roberta.score([]) == []


def test_a_score_does_not_depend_on_the_other_options(roberta):
    alone = roberta.score([Gap(LIGHT.before, LIGHT.after, (word,)) for word in LIGHT.options])
    [together] = roberta.score([LIGHT])
    assert together.log_probabilities == tuple(one.log_probabilities[0] for one in alone)


def test_scores_do_not_depend_on_the_cache(roberta, roberta_cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(roberta_cache))
    gaps = [MISTAKE, LIGHT, MISTAKE, Gap(MISTAKE.before, MISTAKE.after, ("did", "made"))]
    expected = roberta.score(gaps)
    cold, warm = MaskedModel.load(None, None), MaskedModel.load(None, None)
    assert cold.score(gaps[:2]) == expected[:2]
    assert cold.score(gaps) == expected
    assert warm.score(gaps) == expected
    assert "_session" not in vars(warm._scorer)  # The model never ran.


def test_only_the_window_counts(roberta):
    def padded(word, repeats):
        near = "so " * WINDOW
        return Gap(f"{word} " * repeats + near, f" {near}" + f"{word} " * repeats, ("very",))

    short, long = roberta.score([padded("cat", 1), padded("dog", 1_000_000)])
    assert short == long


def test_spacing_and_curly_quotes_change_nothing(roberta):
    plain, typeset = roberta.score(
        [
            Gap("\"Don't ", ' a mistake," he said.', ("make",)),
            Gap("  “Don’t\r\n  ", "\u00a0a \tmistake,” he said.\n", ("make",)),
        ]
    )
    assert plain == typeset


@pytest.mark.parametrize("token", ["<mask>", "<s>", "</s>", "<pad>", "<unk>"])
def test_special_tokens_in_the_text_stay_text(roberta, token):
    window = roberta._scorer.splitter.window(Gap(f"a {token} ", token, (token,)))
    text = {*window.left[1:], *window.right[:-1], *window.options[0]}
    assert not text & {0, 1, 2, 3, 50264}
    assert len(window.options[0]) >= 3


@settings(max_examples=25)
@given(
    st.text(st.characters(exclude_categories=())),
    st.text(),
    st.lists(st.text(max_size=12), max_size=2).map(tuple),
)
def test_any_text_gets_a_finite_score_for_each_option(roberta, before, after, options):
    [scores] = roberta.score([Gap(before + "\ud800", after, options)])
    assert len(scores.log_probabilities) == len(scores.pieces) == len(options)
    assert all(-math.inf < value <= 0 for value in (*scores.log_probabilities, scores.best))
    assert 0 <= scores.entropy < math.log(50265)
