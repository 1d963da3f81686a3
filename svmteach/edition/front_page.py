"""The README of a published course: each way in, with links to the instructor's own repository."""

import re
import subprocess
from pathlib import Path
from urllib.parse import quote

from svmcore.choices import CONTENTS

from ..site import notebook_links
from .fitting import chapters_in
from .students import Edition

_AT_HOME = """\
## On your own machine

Clone or download this repository. With Python 3.11 or later, run this in its folder:

```sh
python3 run.py
```

In a clone, `python3 run.py upgrade` brings what your instructor has added, and keeps your work.
"""


def _git(folder: Path, *words: str) -> str:
    try:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, text=True)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.strip()


def remote_of(folder: Path) -> str:
    """The folder's repository on GitHub with its branch, if it has one. No password is in it."""
    if not (folder / ".git").exists():
        return ""
    address = _git(folder, "config", "--get", "remote.origin.url")
    found = re.search(r"[/@]github\.com[:/]([\w-]+/[\w.-]+?)(?:\.git)?/?$", address)
    branch = _git(folder, "symbolic-ref", "--short", "HEAD") or "main"
    return f"{found[1]}/tree/{branch}" if found else ""


def web_address(repository: str) -> str:
    """Where GitHub Pages puts the web edition, unless the owner has a domain."""
    owner, name = notebook_links.repository(repository)[0].split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def _online(repository: str, chapters: dict[Path, str]) -> str:
    name, ref = notebook_links.repository(repository)
    first = quote(next(iter(chapters), CONTENTS).as_posix())
    address, folder = f"https://github.com/{name}", name.partition("/")[2]
    colab = "".join(
        f"- [{title}](https://colab.research.google.com/github/{name}/blob/{ref}/"
        f"{quote(chapter.as_posix())})\n"
        for chapter, title in chapters.items()
    )
    return f"""\
## In a browser

- [The web edition]({web_address(repository)}) needs no account, and works on a phone.
- [Binder](https://mybinder.org/v2/gh/{name}/{quote(ref, safe="")}?urlpath=lab/tree/{first})
  opens the notebooks. Work there vanishes after about ten idle minutes. Keep your answers with
  **Download my answers**, under any form, and your code with File ▸ Download.

## On a JupyterHub

Put your hub's host name in place of `HUB`:

```text
https://HUB/hub/user-redirect/git-pull?repo={address}&branch={ref}&targetpath={folder}&urlpath=lab/tree/{folder}/{first}
```

## In Colab

Open a chapter, and run this in a new first cell:

```text
{notebook_links.install_line(f"{address}@{ref}")}
```

{colab}
"""


def text(edition: Edition, repository: str) -> str:
    """The page. Without a repository, it has only the way that needs none."""
    chapters = chapters_in(edition.files[CONTENTS].decode("utf-8-sig"))
    title = edition.choices.title or "Support vector machines"
    opening = f"# {title}\n\n[The contents page]({CONTENTS.as_posix()}) lists the chapters.\n\n"
    return opening + (_online(repository, chapters) if repository else "") + _AT_HOME
