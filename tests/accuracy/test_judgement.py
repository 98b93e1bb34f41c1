from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import collolint
from collolint import Settings

ERRORS = [
    ("I did a mistake in the test.", "I made a mistake in the test."),
    ("We walked home in the strong rain.", "We walked home in the heavy rain."),
    ("I have to make my homework tonight.", "I have to do my homework tonight."),
    ("It depends of the weather.", "It depends on the weather."),
    ("He drinks powerful coffee every morning.", "He drinks strong coffee every morning."),
    ("Parents do an important role in education.", "Parents play an important role in education."),
    ("She has done an important role in it.", "She has played an important role in it."),
    ("She opened the light.", "She turned on the light."),
    ("He keeps doing the same mistakes.", "He keeps making the same mistakes."),
    ("Several mistakes were done in the report.", "Several mistakes were made in the report."),
    ("The mistake that he did was serious.", "The mistake that he made was serious."),
    ("They paid an expensive price for it.", "They paid a high price for it."),
    ("She is interested on music.", "She is interested in music."),
    ("We were stuck in a traffic block.", "We were stuck in a traffic jam."),
    ("Two people were strongly injured.", "Two people were seriously injured."),
    ("Strong rain is expected tonight.", "Heavy rain is expected tonight."),
    ("SORRY, WE DID A MISTAKE.", "SORRY, WE MADE A MISTAKE."),
    ("Why I Did a Mistake", "Why I Made a Mistake"),
]
SILENT = [
    "We had to stand in line for hours.",
    "Open the light blue box.",
    "Fewer books are borrowed than a generation ago.",
    "Hold the light steady, please.",
    "These steps should make your program work.",
    "Replace that portion with a star, and increment the version by one.",
    "Did the mistake cost you much?",
    "It depends, of course, on the weather.",
    "We met the band Strong Rain at the station.",
    "We took a decision at the weekend, and it was different to theirs.",
    "Cut a release, then raise an exception if the build fails.",
    "Der Regen in der Stadt war stark, also blieben wir im Haus.",
    "我们在路上遇到了大雨。",
    "",
]


def fixed(text, finding):
    for edit in sorted(finding.suggestions[0].edits, key=lambda edit: -edit.start):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


@pytest.mark.parametrize(("wrong", "right"), ERRORS)
def test_an_error_gets_one_finding_whose_fix_is_silent(wrong, right):
    [finding] = collolint.check(wrong)
    assert fixed(wrong, finding) == right
    assert finding.suggestions[0].usage.count > finding.usage.count
    assert collolint.check(right) == []


@pytest.mark.parametrize("text", SILENT)
def test_correct_text_is_left_alone(text):
    assert collolint.check(text) == []


def test_only_overwhelming_evidence_is_fixable():
    [certain], [literal] = map(collolint.check, ["I did a mistake.", "She opened the light."])
    assert (certain.fixable, literal.fixable) == (True, False)


@pytest.mark.parametrize("phrase", ["do a mistake", "did mistakes", "Do Mistake"])
def test_an_accepted_pair_is_silent_in_any_inflection(phrase):
    found = collolint.check("He does mistakes in the strong rain.", settings=Settings((phrase,)))
    assert [finding.text for finding in found] == ["strong"]


def test_each_sensitivity_finds_what_the_lower_ones_do_and_more():
    text = "\n\n".join(wrong for wrong, _ in ERRORS) + (
        "\n\nIt was a big surprise and a large mistake. We got a big progress. They made a party."
        " He took a big risk with heavy consequences. I want to get experience and win money."
    )
    low, normal, high = (
        {finding.start for finding in collolint.check(text, settings=Settings(sensitivity=level))}
        for level in ("low", "normal", "high")
    )
    assert low <= normal <= high
    assert low < high


@given(st.lists(st.sampled_from([*(wrong for wrong, _ in ERRORS), *SILENT, "😀 é"]), max_size=6))
def test_paragraphs_are_judged_independently(paragraphs):
    expected, offset = [], 0
    for paragraph in paragraphs:
        expected += [finding.moved(offset) for finding in collolint.check(paragraph)]
        offset += len(paragraph) + 2
    found = collolint.check("\n\n".join(paragraphs))
    assert [replace(f, confidence=0) for f in found] == [replace(f, confidence=0) for f in expected]


@given(st.text())
def test_any_text_can_be_checked(text):
    source = f"{text}\n\nI did a mistake."
    finding = collolint.check(source)[-1]
    assert source[finding.start : finding.end] == "did"


def test_the_next_block_does_not_make_a_title_of_a_fix():
    [finding] = collolint.check(
        "Open the light\n\nThen sit.", settings=Settings(sensitivity="high")
    )
    assert finding.suggestions[0].text == "Turn on"
