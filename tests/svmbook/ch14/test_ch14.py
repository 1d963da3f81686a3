"""Chapter 14 has no numbered exercises. Its questions are the other chapters' practice topics."""

from tests.svmbook.outputs import shown
from tests.svmbook.reading import CHAPTERS, read

CELLS = read(CHAPTERS[13]).cells


def test_the_example_names_the_mistake_that_the_text_describes():
    (cell,) = (cell for cell in CELLS if cell.source.startswith("example.check"))
    assert "Divide it by the length of w" in shown(cell)


def test_every_question_of_the_exam_is_shown():
    calls = [cell.source for cell in CELLS if cell.source.startswith("exam.question")]
    assert calls == [f"exam.question({number})" for number in range(1, 13)]
