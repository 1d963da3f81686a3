"""How a script in the page and Python talk: anywidget starts the script, a core widget carries all.

anywidget gives a script two seconds to load. If a slow page misses that, it still runs the script,
but drops every later message from Python. So nothing is ever sent to an anywidget.
"""

from functools import cache
from pathlib import Path

import anywidget
import ipywidgets as widgets
import traitlets

from ...scripts import for_widget
from ..style import PALETTE

HERE = Path(__file__).parent
_BASE_VERSION = widgets.Layout.class_traits()["_view_module_version"].default()
_DARK_PAGES = 'body[data-jp-theme-light="false"], [data-theme="dark"]'


def source(*names: str) -> str:
    """The text of these style sheets, joined."""
    return "\n".join((HERE / name).read_text(encoding="utf-8") for name in names)


@cache
def stylesheet() -> str:
    """The figures' CSS, with the palette as variables."""
    light, dark = (
        "".join(f"--svm-{name}:{shades[theme]};" for name, shades in PALETTE.items())
        for theme in (0, 1)
    )
    return f":root{{{light}}}\n{_DARK_PAGES}{{{dark}}}\n{source('render.css')}"


class Channel(widgets.Widget):
    """A widget with no view, whose model every Jupyter front end has built in."""

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode(_BASE_VERSION).tag(sync=True)


class Script(anywidget.AnyWidget):
    """Runs `_esm` in the page, where `connect` in connection.js gives it the channel."""

    _css = traitlets.Unicode(stylesheet() + source("jupyter.css")).tag(sync=True)
    channel = traitlets.Instance(Channel).tag(sync=True, **widgets.widget_serialization)


class Frames(Channel):
    """A figure's description and newest view. `answered` names the last gesture handled."""

    description = traitlets.Dict().tag(sync=True)
    view = traitlets.Dict().tag(sync=True)
    frame = traitlets.Bytes().tag(sync=True)  # apart from the view, so that it travels unescaped
    count = traitlets.Int().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)


class Drawing(Script):
    """The controls, and one lasting drawing of a channel's frames."""

    _esm = traitlets.Unicode(for_widget(HERE / "live.js")).tag(sync=True)
