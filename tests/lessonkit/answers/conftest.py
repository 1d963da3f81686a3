import pytest

from lessonkit.answers.registry import Exercise


@pytest.fixture
def judged():
    """The verdict of `comparer(answer, *arguments)`, as a student would get it."""

    def run(comparer, answer, *arguments, **options):
        def judge(given):
            comparer(given, *arguments, **options)

        return Exercise("Exercise", judge)(answer)

    return run
