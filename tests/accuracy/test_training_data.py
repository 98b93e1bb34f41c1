from pathlib import Path

import pytest

from collolint_extractor.training.sentences import ERROR_FOLDERS, MARK, MarkedText, read_lines

DATA = Path(__file__).parents[2] / "extractor/training_data"


@pytest.mark.parametrize(("folder", "marks"), [*((f, 1) for f in ERROR_FOLDERS), ("correct", 0)])
def test_each_line_has_its_number_of_marks(folder, marks):
    lines = read_lines(DATA / folder)
    assert len(lines) > 1000
    assert [line for line in lines if len(MARK.findall(line)) != marks] == []


def test_fixes_are_kept_by_the_offset_of_the_wrong_word():
    marked = MarkedText.of(["Fine.", "We [did>made|took] a trip."])
    assert marked.text[9:12] == "did"
    assert marked.fixes == {9: ("made", "took")}
