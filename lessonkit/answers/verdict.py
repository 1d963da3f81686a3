"""What the checker says about an answer, and how that is shown."""

import base64
import html
import reprlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..markup import NO_FORMULAS

if TYPE_CHECKING:
    from ..drawing.scene import Scene


class Wrong(Exception):
    """Raised while judging, to tell the student why the answer fails.

    It is `known` if the answer matches a mistake that the exercise foresaw.
    """

    def __init__(self, *message: object, known: bool = False) -> None:
        super().__init__(*message)
        self.known = known


class Unanswered(Exception):
    """Raised while judging, on meeting a blank that the student has not yet filled in."""


def shown(value: Any) -> str:
    """A value, short enough to quote in a message."""
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "fiu":
        if value.size > 12:
            return f"an array of shape {value.shape}"
        array = np.asarray(value)
        if array.ndim == 0:
            return f"{array:.6g}"
        return "[" + ", ".join(map(shown, array)) + "]"
    if callable(value) and not hasattr(value, "free_symbols"):
        return getattr(value, "__name__", None) or reprlib.repr(value)
    return f"{value:.6g}" if isinstance(value, float) else reprlib.repr(value)


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether an answer is `correct`, and a `message` that says why. True only if correct.

    `picture` is a `Scene` or None. Only showing the verdict in a notebook needs matplotlib.
    """

    title: str
    correct: bool
    message: str
    answered: bool = True
    picture: "Scene | None" = field(default=None, compare=False)
    is_known_mistake: bool = field(default=False, compare=False)

    def __bool__(self) -> bool:
        return self.correct

    def _heading(self) -> str:
        if not self.answered:
            return f"○ {self.title}: not answered yet."
        return f"✓ {self.title}: correct." if self.correct else f"✗ {self.title}: not yet right."

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message}".strip()

    def _repr_html_(self) -> str:
        # The text keeps the theme's own colour; the tint is faint enough for light and dark.
        tint = "0,158,115" if self.correct else "213,94,0" if self.answered else "128,128,128"
        message = html.escape(self.message).replace("\n", "<br>")
        return (
            f'<div class="svm-verdict {NO_FORMULAS}" role="status" '
            f'style="border-left:4px solid rgb({tint});'
            f'background:rgba({tint},0.1);padding:0.5em 0.8em;max-width:52em;line-height:1.5">'
            f"<strong>{html.escape(self._heading())}</strong> {message}{self._image()}</div>"
        )

    def _image(self) -> str:
        if self.picture is None:
            return ""
        from ..drawing.render import still

        data = base64.b64encode(still.png(self.picture)).decode()
        return (
            f'<br><img src="data:image/png;base64,{data}" width="{still.width(self.picture)}" '
            f'alt="{html.escape(self.picture.description)}" '
            'style="max-width:100%;margin-top:0.5em">'
        )
