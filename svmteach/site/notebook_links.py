"""A Sphinx extension: each chapter's page offers its notebook, to download or to open elsewhere."""

import re
import shutil
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

_ADDRESS = re.compile(
    r"(?:https://github\.com/)?(?P<name>[\w-]+/[\w.-]+?)(?:\.git)?(?:/tree/(?P<ref>[\w./-]+?))?/?"
)
_FOLDER = "notebooks"


def repository(address: str) -> tuple[str, str]:
    """OWNER/REPO and the branch or tag, from the address that GitHub shows."""
    if not (found := _ADDRESS.fullmatch(address.strip())):
        raise ValueError(
            f"{address!r} is not a repository on GitHub. Give https://github.com/OWNER/REPO, "
            "with /tree/NAME after it for a branch or tag other than main."
        )
    return found["name"], found["ref"] or "main"


def install_line(address: str) -> str:
    """The cell that installs the package in Colab."""
    return f"%pip install -q git+{address}"


def _offers(file: str, address: str) -> str:
    path = quote(f"{_FOLDER}/{file}")
    parts = [f'<a href="{path}" download>Download the notebook</a>']
    if address:
        name, ref = repository(address)
        binder = f"https://mybinder.org/v2/gh/{name}/{quote(ref, safe='')}?urlpath=lab/tree/{path}"
        colab = f"https://colab.research.google.com/github/{name}/blob/{ref}/{path}"
        line = escape(install_line(f"https://github.com/{name}@{ref}"))
        parts += [
            f'<a href="{binder}">Open in Binder</a>',
            f'<span><a href="{colab}">Open in Colab</a>, and first run <code>{line}</code></span>',
        ]
    return f'<p class="svm-elsewhere">{" ".join(parts)}</p>'


def _add_offers(app: Any, page: str, _: str, context: dict[str, Any], tree: Any) -> None:
    notebook = Path(app.config.svm_course, _FOLDER, f"{page}.ipynb")
    if tree and notebook.is_file():
        (app.outdir / _FOLDER).mkdir(exist_ok=True)
        shutil.copyfile(notebook, app.outdir / _FOLDER / notebook.name)
        offers = _offers(notebook.name, app.config.svm_repository)
        context["body"] += offers


def setup(app: Any) -> None:
    """Called by Sphinx."""
    app.add_config_value("svm_course", "", "html")
    app.add_config_value("svm_repository", "", "html")
    app.connect("html-page-context", _add_offers)
