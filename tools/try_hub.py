"""Follow the hub recipe of docs/hosting.md on a real JupyterHub on this machine, with two users.

Usage: .venv/bin/python tools/try_hub.py

It needs Linux, git, micromamba and Chromium, and takes some minutes. Both users' servers run under
your own account, behind a random password, and listen on 127.0.0.1 alone.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Page

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.jupyter import Notebook, chromium  # noqa: E402
from tools.try_installs import micromamba, run  # noqa: E402

USERS = ("student1", "student2")
PASSWORD = secrets.token_hex()
NOTE = "# my own note"


def install(prefix: Path, clone: Path) -> None:
    run("git", "clone", "--quiet", ROOT, clone, cwd=clone.parent)
    conda = ["--channel", "conda-forge", "python=3.12", "pip", "configurable-http-proxy"]
    micromamba("create", "--prefix", prefix, *conda, clone=clone)
    wanted = ["-c", "requirements.txt", ".", "nbgitpuller", "jupyterhub"]
    run(sys.executable, "-m", "uv", "pip", "install", "-q", "-p", prefix, *wanted, cwd=clone)


def commit(course: Path, message: str) -> None:
    run("git", "add", ".", cwd=course)
    who = ["-c", "user.name=Instructor", "-c", "user.email=instructor@example.org"]
    run("git", *who, "commit", "--quiet", "-m", message, cwd=course)


def free_addresses(count: int) -> list[str]:
    with ExitStack() as held:
        servers = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"http://127.0.0.1:{server.getsockname()[1]}" for server in servers]


@contextmanager
def hub(prefix: Path, scratch: Path) -> Iterator[str]:
    public, private, proxy = free_addresses(3)
    settings = {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": private,
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "DummyAuthenticator": {"password": PASSWORD, "allowed_users": list(USERS)},
        "SimpleLocalProcessSpawner": {
            "home_dir_template": str(scratch / "homes/{username}"),
            "args": ["--allow-root", "--LabApp.expose_app_in_browser=True"],
            "environment": {"OPENBLAS_NUM_THREADS": "1"},
            "http_timeout": 300,
            "start_timeout": 300,
        },
    }
    (scratch / "hub.json").write_text(json.dumps(settings))
    log = scratch / "hub.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [prefix / "bin/jupyterhub", "--config", "hub.json"],
            cwd=scratch,
            env={"PATH": f"{prefix}/bin:{os.defpath}", "LANG": "C.UTF-8"},
            stdout=output,
            stderr=output,
        )
    try:
        while "JupyterHub is now running" not in log.read_text():
            if process.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.5)
        yield public
    finally:
        process.terminate()
        process.wait(120)


def follow(page: Page, link: str, user: str | None = None) -> Notebook:
    page.set_default_timeout(300_000)
    page.goto(link)
    if user:
        page.get_by_label("Username").fill(user)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Password").press("Enter")
    page.wait_for_url("**/lab/**/00_tour.ipynb*")
    return Notebook(page)


def use_a_figure(notebook: Notebook) -> None:
    notebook.page.get_by_role("button", name="Make the figures live").first.click()
    figure = notebook.figure()
    x, y = figure.centre(0)
    with figure.redrawn():
        figure.drag(0, (x + 30, y + 30))


def main(scratch: Path) -> None:
    os.environ.pop("PYTHONPATH", None)
    prefix, course = scratch / "environment", scratch / "svm-course"
    install(prefix, scratch / "clone")
    run(prefix / "bin/svmcore", "publish", course, cwd=scratch)
    run("git", "init", "--quiet", "-b", "main", cwd=course)
    commit(course, "Start the course")
    query = {"repo": course.as_uri(), "branch": "main", "targetpath": "svm-course"}
    query["urlpath"] = "lab/tree/svm-course/notebooks/00_tour.ipynb"

    with hub(prefix, scratch) as address, chromium() as browser:
        link = f"{address}/hub/user-redirect/git-pull?{urlencode(query)}"
        notebooks = [follow(browser.new_page(), link, user) for user in USERS]
        for notebook in notebooks:
            use_a_figure(notebook)
        page = notebooks[0].page
        page.evaluate("text => panel.model.cells.get(0).sharedModel.setSource(text)", NOTE)
        page.evaluate("panel.context.save()")
        (course / "news.md").write_text("A new file.\n")
        commit(course, "Add a file")
        edited = [follow(each.page, link).cells()[0][1] == NOTE for each in notebooks]

    pulled = [(scratch / "homes" / user / "svm-course/news.md").exists() for user in USERS]
    if (edited, pulled) != ([True, False], [True, True]):
        sys.exit(f"Who has the first user's edit: {edited}. Who has the new file: {pulled}.")
    print(
        "\nBoth users got live figures and a new file. One user's edit stayed, and stayed theirs."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
