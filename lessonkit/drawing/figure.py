"""`Figure`: a widget in Jupyter, and the bare state in a page, whose scripts show it."""

from typing import TYPE_CHECKING

from ..host import IN_PAGE

if TYPE_CHECKING or IN_PAGE:
    from .state import FigureState as _Base
else:
    from .render.widget import FigureWidget as _Base


class Figure(_Base):
    """Shows `draw(**values)`, and shows it anew whenever a value changes.

    The values are those of the `controls`, the positions of the `handles`, and, if `points` is
    given, `X` and `y` (±1). `tap` is what a click on those points does; "choose" offers buttons
    to add, relabel and remove. Each of the `presets` is a button that resets the figure and then
    sets some values: `{"Hard": {"C": 100}}`. A whole number in place of a name is a point's row.
    `extras` are widgets that stand with the controls in Jupyter. `replay` lists the values of the
    controls that the web edition computes beforehand.
    """
