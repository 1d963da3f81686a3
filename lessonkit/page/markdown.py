"""A cell's Markdown output as HTML, with its formulas marked for MathJax."""

from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _formula(tex: str, options: dict[str, bool]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)


def as_html(text: str) -> str:
    """The text, as Jupyter would show it."""
    return _MARKDOWN.render(text)
