"""A question's paragraphs, for a view to show."""

from collections.abc import Iterable


def html(paragraphs: Iterable[str]) -> str:
    """Markdown with $TeX$, as HTML whose formulas `host.typeset` sets."""
    from ..page.markdown import as_html  # a page fetches its library on first use

    return as_html("\n\n".join(paragraphs))
