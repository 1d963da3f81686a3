"""A real Jupyter server and a real Chromium, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
PROJECTOR = {"width": 1280, "height": 720}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False}
}


@contextmanager
def chromium():
    expect.set_options(timeout=60_000)  # a busy machine needs far more than the usual 5 s
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def server(home=None):
    """Jupyter, from the Python that SVMCORE_TEST_PYTHON names, or this one.

    It starts in an empty folder, or again in the `home` of an earlier server.
    """
    python = os.environ.get("SVMCORE_TEST_PYTHON", sys.executable)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = home or Path(folder)
        (home / "work").mkdir(exist_ok=True)
        for plugin, values in SETTINGS.items():
            path = (
                home
                / "config/lab/user-settings"
                / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            )
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        environment = os.environ | {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "JUPYTER_TOKEN": secrets.token_hex(),
        }
        if python == sys.executable:  # an editable install holds only a copy of the extension
            environment["JUPYTER_PATH"] = str(NOTEBOOKS.parent / "svmteach/jupyter")
        command = [python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
        command += ["--port=0", "--LabApp.expose_app_in_browser=True"]
        command += ["--ServerApp.jpserver_extensions=svmteach.jupyter.server_extension=True"]
        command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                command, cwd=home / "work", env=environment, stdout=log, stderr=log
            )
        try:
            yield Server(home, process)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):  # Jupyter can hang while it stops a kernel
                process.wait(30)
            process.kill()
            process.wait()


def listening(home):
    """What the server says of itself, once it takes connections. It writes its files earlier."""
    if not list(home.glob("runtime/jpserver-*.html")):
        return None
    info = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())
    with suppress(OSError), socket.create_connection((info["hostname"], info["port"])):
        return info
    return None


class Server:
    def __init__(self, home, process):
        self.folder = home / "work"
        deadline = time.monotonic() + 120
        while not (info := listening(home)):
            assert process.poll() is None, (home / "log").read_text()
            assert time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.1)
        self.url, self.token = info["url"], info["token"]

    @contextmanager
    def open(self, browser, source, app="lab", prepare=None, run=True, **options):
        """Open and run a notebook: a copy of a file, code cells, or a name on the server."""
        name = f"{secrets.token_hex(4)}.ipynb"
        if isinstance(source, str):
            name = source
        elif isinstance(source, Path):
            shutil.copy(source, self.folder / name)
        else:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(code) for code in source]
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name
            )
        with browser.new_context(**{"viewport": PROJECTOR} | options) as context:
            page = context.new_page()
            page.set_default_timeout(120_000)
            if prepare:
                prepare(page)
            route = f"lab/workspaces/{Path(name).stem[:8]}/tree" if app == "lab" else "notebooks"
            page.goto(f"{self.url}{route}/{name}?token={self.token}")
            notebook = Notebook(page)
            try:
                if run:
                    notebook.run_all()
                yield notebook
            finally:
                page.evaluate("window.panel?.sessionContext.shutdown()")


class Notebook:
    """A notebook that is open in the browser."""

    def __init__(self, page):
        self.page = page
        page.wait_for_function("""() => {
            window.panel = window.jupyterapp?.shell.currentWidget;
            const kernel = panel?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }""")
        page.evaluate("jupyterapp.restored.then(() => panel.revealed)")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }",
            [name, arguments],
        )

    def cells(self):
        """The kind and the text of every cell."""
        return self.page.evaluate(
            "[...panel.model.cells].map((cell) => [cell.type, cell.sharedModel.getSource()])"
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def python(self, expression):
        """The value, through JSON, of an expression in the notebook's kernel."""
        result = self.page.evaluate(
            """async (value) => {
                const request = {code: "", silent: true, user_expressions: {value}};
                const kernel = panel.sessionContext.session.kernel;
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )
        assert result["status"] == "ok", result
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def figure(self, index=0):
        return LiveFigure(self.page, self.page.locator(".svm-live").nth(index))


class LiveFigure:
    """A figure with its controls, as the reader meets it."""

    def __init__(self, page, box):
        self.page, self.box, self.drawing = page, box, box.locator(".svm-figure[data-frame]")
        self.drawing.wait_for(state="attached")
        box.evaluate("box => box.scrollIntoView({block: 'center', behavior: 'instant'})")
        self.handles = box.locator(".svm-handle")

    @contextmanager
    def redrawn(self):
        """Wait, after the block, for a new frame."""
        before = self.drawing.get_attribute("data-frame")
        yield
        self.box.locator(f".svm-figure:not([data-frame='{before}'])").wait_for(state="attached")

    def settle(self):
        """Wait until Python has drawn all that was asked for."""
        expect(self.drawing).not_to_have_attribute("aria-busy", "true")

    def control(self, label):
        name = self.page.get_by_text(label, exact=True)
        return self.box.locator(".svm-controls > *").filter(has=name)

    def slider(self, label):
        return self.control(label).get_by_role("slider")

    def readout(self, name):
        return self.box.locator(".svm-readout").filter(has_text=name).locator("b")

    def centre(self, handle):
        """Where a handle is on the screen."""
        return self.handles.nth(handle).evaluate(
            "h => { const m = h.getScreenCTM(); return [m.e, m.f] }"
        )

    def drag(self, handle, to):
        self.page.mouse.move(*self.centre(handle))
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=8)
        self.page.mouse.up()
