"""Every homework question refuses a slightly changed worked solution, unless that is right too."""

from functools import cache, partial

import pytest

from tests.svmbook import misjudging
from tests.svmbook.homework import masters

QUESTIONS = [
    (homework, question)
    for homework in masters.SETS
    for kind in ("paper", "code")
    for question in masters.questions(homework, kind)
]
solved = cache(masters.solve)


@pytest.mark.slow
@pytest.mark.parametrize(("homework", "question"), QUESTIONS)
def test_a_changed_answer_passes_only_if_it_is_still_right(homework, question):
    variables = solved(homework, "ab123")
    answer = masters.answer(homework, question, variables)
    check = partial(variables["hw"].check, question)
    misjudging.assert_none(f"{homework} {question}", check, answer)
