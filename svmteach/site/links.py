"""Turn the links that work in Jupyter into links between the pages of the book."""

import posixpath
import re
from urllib.parse import quote, unquote

from myst_parser.mdit_to_docutils.base import default_slugify

CONTENTS = "notebooks/README.md"
HOMEWORK = "_static/homework"
_RELEASED = "homework/release"

# Only what is plainly a file or a heading, so that f[i](x) in code or in a formula is left alone.
_LINK = re.compile(
    r"\[(?P<text>[^\[\]]*)\]"
    r"\((?!\))(?P<path>\.\./[^\s)#]*|[\w%./-]+\.(?:md|ipynb)|)(?:#(?P<heading>[^\s)]+))?\)"
)


def _target(link: re.Match[str], file: str) -> str:
    folder, name = posixpath.split(file)
    return posixpath.normpath(posixpath.join(folder, unquote(link["path"]) or name))


def page_of(file: str) -> str | None:
    """Where a file of the course lies in the book, which has the chapters at its top."""
    if file == CONTENTS:
        return "index.md"
    if file.startswith(("notebooks/", "docs/")):
        return file.removeprefix("notebooks/")
    return None


def chapters(contents: str) -> list[str]:
    """The notebooks that the contents page links to, in order of name."""
    targets = {_target(link, CONTENTS) for link in _LINK.finditer(contents)}
    return sorted(name for name in targets if re.fullmatch(r"notebooks/[^/]+\.ipynb", name))


def homework(contents: str) -> dict[str, str]:
    """The released sets that the contents page links to, and where the book offers each."""
    targets = {_target(link, CONTENTS) for link in _LINK.finditer(contents)}
    sets = sorted(name for name in targets if re.fullmatch(rf"{_RELEASED}/.+\.ipynb", name))
    return {name: HOMEWORK + name.removeprefix(_RELEASED) for name in sets}


def rewrite(markdown: str, file: str) -> str:
    """The text of `file`, in which a link to something outside the book keeps only its words."""
    downloads = homework(markdown) if file == CONTENTS else {}

    def replacement(link: re.Match[str]) -> str:
        if download := downloads.get(_target(link, file)):
            return f'<a href="{quote(download)}" download>{link["text"]}</a>'
        page = page_of(_target(link, file))
        if page is None:
            return link["text"]
        # Jupyter's anchors keep the capitals and punctuation of a heading; the book's do not.
        heading = f"#{default_slugify(unquote(link['heading']))}" if link["heading"] else ""
        to_root = "../" if file.startswith("docs/") else ""
        return f"[{link['text']}](<{to_root}{page}{heading}>)"

    return _LINK.sub(replacement, markdown)
