"""Install the last commit among Colab's library versions, and run every chapter there.

Usage: .venv/bin/python tools/try_colab.py [NOTEBOOK ...]      (default: all of them)

It needs Linux, git, micromamba and Chromium, and takes some minutes. Colab's own page is not
involved: the figure is driven in Notebook 6.5, whose widgets are those of ipywidgets 7.
"""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from svmteach.site.notebook_links import install_line  # noqa: E402
from tests.browser.jupyter import LiveFigure, chromium  # noqa: E402
from tests.svmbook.outputs import complaints  # noqa: E402
from tests.svmbook.reading import NOTEBOOKS, read  # noqa: E402
from tools.try_installs import micromamba, run  # noqa: E402

PYTHON = "3.13"
VERSIONS = {  # Colab's, in August 2026
    "anywidget": "0.9.21",
    "cvxpy": "1.6.7",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "notebook": "6.5.7",
    "numpy": "2.1.3",
    "scipy": "1.16.3",
}
PLAYGROUND = "import svmcore as svm\nsvm.explore(*svm.data.running_example(), kernel=svm.Linear())"
FORM, RIGHT_ANSWER = 'svm.ask("1.2")', "-4/2"


def new_notebook(*sources: str) -> nbformat.NotebookNode:
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def execute(notebook: nbformat.NotebookNode, folder: Path) -> list[nbformat.NotebookNode]:
    """Run a notebook alone in an empty folder, as Colab does."""
    resources = {"metadata": {"path": folder}}
    options = {"timeout": 1800, "kernel_name": "colab", "store_widget_state": False}
    return NotebookClient(notebook, resources=resources, **options).execute().cells


def stills(cells: list[nbformat.NotebookNode]) -> int:
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return sum("image/png" in output.get("data", {}) for output in outputs)


def install(prefix: Path, folder: Path) -> None:
    python = prefix / "bin/python"
    conda = ["--channel", "conda-forge", f"python={PYTHON}", "pip"]
    micromamba("create", "--prefix", prefix, *conda, clone=folder)
    pins = [f"{name}=={version}" for name, version in VERSIONS.items()]
    run(sys.executable, "-m", "uv", "pip", "install", "-q", "--python", python, *pins, cwd=folder)
    kernel = ["--prefix", prefix, "--name", "colab"]
    run(python, "-m", "ipykernel", "install", *kernel, cwd=folder)
    os.environ["JUPYTER_PATH"] = str(prefix / "share/jupyter")

    # The figure comes in the same kernel: a reader should not have to restart it.
    if stills(execute(new_notebook(install_line(ROOT.as_uri()), PLAYGROUND), folder)) != 1:
        sys.exit("After the install line, the playground has no still.")
    listed = run(python, "-m", "pip", "list", "--format=json", cwd=folder, capture=True)
    present = {package["name"]: package["version"] for package in json.loads(listed)}
    if replaced := VERSIONS.items() - present.items():
        sys.exit(f"The install replaced {sorted(replaced)}.")


def drive(prefix: Path, folder: Path) -> None:
    nbformat.write(new_notebook(PLAYGROUND, FORM), folder / "figure.ipynb")
    token = secrets.token_hex()
    command = [str(prefix / "bin/jupyter-notebook"), "--no-browser", "--allow-root"]
    environment = os.environ | {"JUPYTER_TOKEN": token, "PATH": f"{prefix}/bin:{os.defpath}"}
    options = {"cwd": folder, "env": environment, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--ip=127.0.0.1"], **options) as server:
        try:
            line = next(line for line in server.stderr if "http://127.0.0.1:" in line)
            address = line[line.index("http://") :].partition("?")[0].strip()
            with chromium() as browser:
                page = browser.new_page(viewport={"width": 1280, "height": 1000})
                page.set_default_timeout(120_000)
                page.goto(f"{address}notebooks/figure.ipynb?token={token}")
                page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status")
                page.wait_for_function("Jupyter.notebook.kernel.widget_manager")
                page.evaluate("Jupyter.notebook.execute_all_cells()")
                figure = LiveFigure(page, page.locator(".svm-live"))
                width = figure.readout("margin width")
                expect(width).to_have_text("4")
                x, y = figure.centre(3)
                figure.drag(3, (x - 30, y + 30))
                expect(width).not_to_have_text("4", timeout=60_000)
                with figure.redrawn():
                    figure.slider("C").press("ArrowLeft")
                form = page.locator(".svm-ask")
                form.locator("input").first.fill(RIGHT_ANSWER)
                form.locator("input").first.press("Enter")
                expect(form).to_have_attribute("data-state", "correct")
        finally:
            server.terminate()


def main(paths: list[Path], scratch: Path) -> None:
    prefix, folder = scratch / "environment", scratch / "content"
    folder.mkdir()
    os.environ.pop("PYTHONPATH", None)
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        os.environ[name] = str(scratch / name.lower())
    install(prefix, folder)
    drive(prefix, folder)
    print("The install kept Colab's versions, the playground is live, and a form marks.")
    for path in paths:
        cells = execute(read(path), folder)
        if complaints(cells) or stills(cells) != stills(read(path).cells):
            sys.exit(f"{path.name} has {stills(cells)} stills, and says: {complaints(cells)}")
        print(f"{path.name}: runs, with all its {stills(cells)} stills", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(list(map(Path, sys.argv[1:])) or NOTEBOOKS, Path(scratch))
