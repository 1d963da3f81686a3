"""The study page and the mock exam, on the course's topics or on some of them."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Literal

from lessonkit.practice.exam import Exam, Syllabus
from lessonkit.practice.places import Chapter, Chapters, is_optional
from lessonkit.practice.problems import Topic
from lessonkit.practice.question import question_seed
from lessonkit.practice.study import Study

from .. import choices, material
from .topics import all_topics, find_topic


def _from_the_book(module: str) -> Any:
    return import_module(f"{material.BOOK}.{module}")


def _contents() -> Chapters:
    """Ours, and an instructor's own. One that the course leaves out has no notebook to link to."""
    ours, chosen = _from_the_book("contents").CHAPTERS, choices.current()
    pages = chosen.pages or {number: notebook for number, (_, notebook) in ours.items()}
    own = {
        n: page.lstrip("0123456789_- ").replace("_", " ").capitalize() for n, page in pages.items()
    }
    titles = own | {number: title for number, (title, _) in ours.items()}
    return {number: Chapter(title, pages.get(number, "")) for number, title in titles.items()}


def _listed(values: Any) -> list[Any]:
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _of_chapters(chapters: Any) -> dict[str, Topic]:
    topics = all_topics()
    offered = sorted({topic.chapter for topic in topics.values()})
    wanted = offered if chapters is None else _listed(chapters)
    if not offered:
        raise ValueError("This course has no practice topics.")
    if not (chosen := {name: topic for name, topic in topics.items() if topic.chapter in wanted}):
        raise ValueError(f"There are no topics in chapters {wanted}. Choose from {offered}.")
    # The tour, the review, and a chapter that the course leaves out are chapters with no topics.
    if unknown := [n for n in wanted if n not in (*offered, 0, *_contents(), 14)]:
        raise ValueError(f"There is no chapter {unknown[0]!r} with topics. Choose from {offered}.")
    return chosen


def _numbers(topics: dict[str, Topic]) -> str:
    return ", ".join(map(str, sorted({topic.chapter for topic in topics.values()})))


def study(
    topics: str | Iterable[str] | None = None, *, chapters: int | Iterable[int] | None = None
) -> Study:
    """Practice that chooses your next question, and remembers: `svm.study()`.

    `svm.study(chapters=[5])` keeps to those chapters, and `svm.study(["distance", "lagrange"])` to
    those topics. With both, you get both. All of them fill in the same map of topics.
    """
    found = [] if topics is None else [find_topic(name, with_cut=True) for name in _listed(topics)]
    taught = all_topics()
    named = {t.name: t for t in [t for t in found if t.name in taught] or found}
    if topics is not None and not named:
        raise ValueError('Name at least one topic, as in svm.study(["distance"]).')
    whole = _of_chapters(chapters) if chapters is not None or not named else {}
    name = " ".join(["study", *([] if chapters is None else [_numbers(whole)]), *sorted(named)])
    optional = [t.name for t in whole.values() if is_optional(t) and t.name not in named]
    return Study(list((whole | named).values()), _contents(), name, optional)


def mock_exam(
    seed: int | str | None = None,
    chapters: int | Iterable[int] | None = None,
    level: Literal["standard", "final"] = "standard",
) -> Exam:
    """A mock exam, as a page of forms with a clock. The same seed gives the same exam.

    `chapters=[4, 5, 6]` keeps to those chapters. `level="final"` sets longer questions of linked
    parts, where a mistake costs once. From code, use `.question(n)` and `.mark({n: answer})`.
    """
    if level not in ("standard", "final"):
        raise ValueError(f'The level must be "standard" or "final", not {level!r}.')
    offered, is_final = _of_chapters(chapters), level == "final"
    topics = {name: topic for name, topic in offered.items() if not is_optional(topic)} or offered
    finals = _from_the_book("ch14.finals").FINALS if is_final else []
    lines = [line.split() for line in _from_the_book("ch14.exam").PLAN]
    is_whole = chapters is None and not choices.current().material
    has_plan = is_whole and not is_final and all(set(line) <= set(topics) for line in lines)
    syllabus = Syllabus(
        name=f"exam {level}" if chapters is None else f"exam {level} {_numbers(topics)}",
        title="Mock final" if is_final else "Mock exam",
        topics=topics,
        chapters=_contents(),
        is_final=is_final,
        linked=[
            material.topic_as_chosen(final) for final in finals if set(final.tests) <= set(topics)
        ],
        plan=[[topics[name] for name in line] for line in lines] if has_plan else (),
    )
    return Exam(None if seed is None else question_seed(seed), syllabus, "svm.practice")
