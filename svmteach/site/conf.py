"""Sphinx's settings for the web edition."""

from typing import Any

from docutils import nodes

from lessonkit.drawing.style import PALETTE

project = html_title = "Support vector machines"
extensions = [
    "myst_nb",
    "sphinx.ext.githubpages",
    "svmteach.site.notebook_links",
    "svmteach.site.offline",
    "svmteach.site.routes",
    "svmteach.site.search",
]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_dmath_allow_labels = False
myst_heading_anchors = 4
suppress_warnings = ["myst.header", "myst.strikethrough"]
smartquotes_action = "qe"  # two hyphens begin an option

mathjax_path = "mathjax/startup.js"

html_theme = "furo"
html_css_files = ["lessonkit/drawing/render/render.css", "svm-book.css", "svm-live.css"]
html_css_files += ["svm-reading.css", "lessonkit/record/box.css"]
html_js_files = ["mathjax/settings.js", "svm-old-browser.js", "svm-book.js"]
html_favicon = "static/svm-icon.svg"
html_copy_source = html_show_copyright = html_use_index = False
html_theme_options: dict[str, Any] = {
    f"{theme}_css_variables": {
        **{f"svm-{name}": shades[shade] for name, shades in PALETTE.items()},
        "color-brand-primary": PALETTE["negative"][shade],
        "color-brand-content": PALETTE["negative"][shade],
        "color-brand-visited": PALETTE["negative"][shade],
    }
    for shade, theme in enumerate(["light", "dark"])
}


def _keep_formulas_as_written(_: Any, page: nodes.document) -> None:
    # Sphinx would wrap a formula of several lines in `split`, inside which \tag is an error.
    for formula in page.findall(nodes.math_block):
        formula[:] = [nodes.Text(rf"\[{formula.astext()}\]")]
        formula["no-wrap"] = True


def _load_mathjax_for_outputs(
    _: Any, __: str, ___: str, context: dict[str, Any], tree: Any
) -> None:
    # Sphinx does not see the formulas in what a cell shows.
    if any(sign in context.get("body", "") for sign in ('class="math', "svm-cell-")):
        context["has_maths_elements"] = True


def _name_the_front_page(app: Any, page: nodes.document) -> None:
    if app.env.docname == "index" and (title := page.next_node(nodes.title)):
        title[:] = [nodes.Text(app.config.html_title)]


def setup(app: Any) -> None:
    """Called by Sphinx."""
    app.connect("doctree-read", _name_the_front_page, priority=400)
    app.connect("doctree-read", _keep_formulas_as_written)
    app.connect("html-page-context", _load_mathjax_for_outputs, priority=400)
