"""From the texts in a form's inputs to an answer, and to a verdict on each part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..answers import read
from ..answers.registry import Exercise
from ..answers.verdict import Verdict, Wrong
from .fields import Field, ticked
from .reading import unreadable

Values = Sequence[Sequence[str]]  # for each field, the text of each input
State = Literal["correct", "carried", "wrong", "unreadable", "blank", "unchecked"]

_FAILED = "This answer could not be checked. Is it the kind of thing that the question asks for?"


@dataclass(frozen=True)
class Mark:
    """The verdict on one field. `mistake` repeats the message, if that names a known mistake."""

    name: str
    state: State
    message: str = ""
    mistake: str = ""


@dataclass(frozen=True)
class Marks:
    """A mark for each field, and the verdict on the whole, unless some input is blank."""

    parts: list[Mark]
    whole: Verdict | None

    @property
    def correct(self) -> bool:
        """Whether the whole answer is right. The judge of the whole alone decides that."""
        return bool(self.whole)

    @property
    def message(self) -> str:
        """What the judge says of the whole, unless a part's mark says what is wrong."""
        is_explained = any(part.state in ("wrong", "unreadable") for part in self.parts)
        return "" if self.whole is None or is_explained else self.whole.message


def _plain(text: str) -> Any:
    """For a judge that handles its answer itself: numbers if the text is numbers, else the text."""
    for reader in read.number, read.array:
        try:
            value = reader(text)
        except Wrong:
            continue
        if isinstance(value, float):
            return int(value) if value.is_integer() else value
        return value.tolist()
    return text.strip()


def _arguments(field: Field, texts: Sequence[str]) -> list[Any]:
    """What the field adds to the answer: one value, or one for each member of a plain group."""
    if field.members:
        found = [value for member, own in field.share(texts) for value in _arguments(member, own)]
        return [tuple(found)] if field.nested else found
    if field.kind == "ticks":
        return [ticked(texts[0])]
    if field.kind == "anything":
        return [_plain(texts[0])]
    if not field.shape:
        return [texts[0]]
    width = field.shape[-1]
    rows = [list(texts[start : start + width]) for start in range(0, len(texts), width)]
    is_flat = field.kind != "matrix" and len(rows) == 1
    return [rows[0] if is_flat else rows]


def _joined(parts: Sequence[Any]) -> Any:
    return parts[0] if len(parts) == 1 else tuple(parts)


def answer_of(fields: Sequence[Field], values: Values) -> Any:
    """What the judge gets: the value of a lone field, or a tuple of the values."""
    pairs = zip(fields, values, strict=True)
    return _joined([value for field, texts in pairs for value in _arguments(field, texts)])


def _among_models(fields: Sequence[Field], index: int, own: Sequence[Any]) -> Any:
    """The model answer, with other values for one field."""
    parts = [_arguments(field, field.texts()) for field in fields]
    parts[index] = list(own)
    return _joined([value for part in parts for value in part])


def has_models(fields: Sequence[Field]) -> bool:
    """Whether every field has a model answer. Inferred ones have none."""
    return all(leaf.answer is not None for field in fields for leaf in field.leaves())


def _safely(exercise: Exercise, answer: Any) -> Verdict:
    try:
        return exercise(answer)
    except Exception:  # `check` shows the judge's author the error, but a student cannot use it
        return Verdict(exercise.title, False, _FAILED)


def _is_filled(texts: Sequence[str]) -> bool:
    return not any(map(read.is_blank, texts))


def mark_of(name: str, verdict: Verdict) -> Mark:
    """A judge's verdict, as the mark of one part."""
    if verdict:
        return Mark(name, "correct")
    return Mark(name, "wrong", verdict.message, verdict.message if verdict.is_known_mistake else "")


def _mark(field: Field, texts: Sequence[str], verdict: Verdict | None) -> Mark:
    if not _is_filled(texts):
        is_begun = any(text.strip() for text in texts)
        return Mark(field.label, "blank", "Every box needs an entry." if is_begun else "")
    if not verdict and (problem := unreadable(field, texts)):
        return Mark(field.label, "unreadable", problem)
    if verdict is None:
        return Mark(field.label, "unchecked", "This is checked together with the other parts.")
    return mark_of(field.label, verdict)


def _alone(exercise: Exercise, index: int, texts: Sequence[str]) -> Verdict | None:
    """The verdict on one field, whatever the others hold, if there can be one."""
    field = exercise.fields[index]
    if not _is_filled(texts):
        return None
    own = _arguments(field, texts)
    if field.judge:
        return _safely(Exercise(exercise.title, field.judge), _joined(own))
    if has_models(exercise.fields):
        return _safely(replace(exercise, draw=None), _among_models(exercise.fields, index, own))
    return None


def mark(exercise: Exercise, values: Values) -> Marks:
    """Judge what is typed in an exercise's fields. It raises nothing that the judge raises."""
    fields = exercise.fields
    if [len(texts) for texts in values] != [field.size for field in fields]:
        raise ValueError("This form is out of date. Run its cell again, or reload the page.")
    whole = None
    if all(map(_is_filled, values)):
        whole = _safely(exercise, answer_of(fields, values))
    verdicts: list[Verdict | None]
    if whole or len(fields) == 1:
        verdicts = [whole for _ in fields]
    else:
        verdicts = [_alone(exercise, index, texts) for index, texts in enumerate(values)]
        doubtful = [index for index, verdict in enumerate(verdicts) if not verdict]
        if len(doubtful) == 1 and verdicts[doubtful[0]] is None:  # the fault can only be there
            verdicts[doubtful[0]] = whole
    return Marks(list(map(_mark, fields, values, verdicts)), whole)


def check(exercise: Exercise, answer: Any) -> Verdict:
    """The verdict on an answer from code. Its message names the part that it speaks of."""
    verdict, fields = exercise(answer), exercise.fields
    if verdict or not verdict.answered or len(fields) < 2 or not has_models(fields):
        return verdict
    counts = [len(_arguments(field, field.texts())) for field in fields]
    try:
        parts = read.parts(answer, *map(str, range(sum(counts))))
    except Wrong:
        return verdict
    for index, count in enumerate(counts):
        own, parts = parts[:count], parts[count:]
        alone = _safely(replace(exercise, draw=None), _among_models(fields, index, own))
        if not alone and alone.message == verdict.message:
            return replace(verdict, message=f"{fields[index].label}: {verdict.message}")
    return verdict
