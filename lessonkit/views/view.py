"""`View`: plain data for a script to show, and the answers to that script's requests."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, ClassVar

from ..record import Record, using


class View(ABC):
    """It shows itself as a cell's value, and keeps no state between requests.

    `script` is the path, inside lessonkit, of an ES module that exports `mount`: see types.js.
    `styles` are the paths of its style sheets.
    """

    script: ClassVar[str]
    styles: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """JSON data for `mount`. It is the same for every learner, since the build stores it."""

    @abstractmethod
    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply to `host.request`. The learner's events are in `record.current().events`."""

    @abstractmethod
    def still(self) -> str:
        """Markdown that stands for the view where there is no kernel, as on GitHub or paper."""

    def rehearse(self) -> str:
        """Try the model answer, for the build. The result says what went wrong, or is empty."""
        return ""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .jupyter import ViewWidget, bundle

        return bundle(ViewWidget(described(self), partial(outcome, self)), self.still())


def described(view: View) -> dict[str, Any]:
    """All that a page needs to show the view."""
    return {"script": view.script, "styles": list(view.styles), "description": view.describe()}


def outcome(view: View, request: dict[str, Any], record: Record) -> dict[str, Any]:
    """The view's `reply`, or else an `error` for the student and its `cause` for the console."""
    try:
        with using(record):
            return {"reply": view.respond(request)}
    except Exception as error:
        return {
            "error": "The course could not deal with this. Your answer is kept. Try another way.",
            "cause": f"{type(error).__name__}: {error}",
        }
