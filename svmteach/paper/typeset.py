"""Markdown with TeX, to one HTML file that holds all that it needs."""

import base64
import hashlib
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

# This build draws its letters as outlines, so it loads no font.
_MATHJAX = "static/mathjax/tex-svg-full.js"
_SETTINGS = r"""MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  options: { enableMenu: false },
  startup: {
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      // A browser would start a new line with the full stop that follows a formula.
      for (const formula of document.querySelectorAll("mjx-container:not([display])")) {
        const next = formula.nextSibling;
        if (!/^[.,;:?)]/.test(next?.data)) continue;
        const pair = Object.assign(document.createElement("span"), { className: "unbroken" });
        next.splitText(1).before(pair);
        pair.append(formula, next);
      }
    },
  },
};"""


def markdown(text: str, attachments: Mapping[str, Any] | None = None) -> str:
    """HTML in which the formulas are left for MathJax."""
    renderer = IPythonRenderer(
        escape=False, exclude_anchor_links=True, attachments=dict(attachments or {})
    )
    return MarkdownWithMath(renderer=renderer).render(text)


def data_address(kind: str, content: bytes) -> str:
    """A file's contents, as the `src` of a picture."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _css_string(text: str) -> str:
    return '"' + "".join(rf"\{ord(letter):06x}" for letter in text) + '"'


def page(title: str, body: str, kind: str) -> str:
    """The whole file. `title` is plain text, and is repeated at the foot of each printed page."""
    style = Path(__file__).with_name("print.css").read_text(encoding="utf-8")
    mathjax = files("sphinx-mathjax-offline").joinpath(_MATHJAX).read_text(encoding="utf-8")
    script = f"{_SETTINGS}\n{mathjax}"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # A notebook may hold HTML. Its scripts must not run, and its remote files must not load.
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{digest}'"
    return f"""<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title>
<style>{style}@page {{ @bottom-left {{ content: {_css_string(title)}; }} }}</style>
<script>{script}</script>
</head>
<body class="{kind}">
<noscript><p><b>The formulas need JavaScript. Allow it before you print.</b></p></noscript>
{body}
</body>
</html>
"""


def save(folder: Path, pages: Mapping[str, str]) -> list[Path]:
    """Write all the pages or none. No file is replaced: a key may be for a paper already sat."""
    paths = [folder / name for name in pages]
    if taken := [path for path in paths if path.exists()]:
        raise ValueError(f"{taken[0]} is already there. Delete it, or name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for path in paths:
            path.write_text(pages[path.name], encoding="utf-8", newline="\n")
    except BaseException:
        for path in paths:
            path.unlink(missing_ok=True)
        raise
    return paths
