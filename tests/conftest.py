import os
import shutil
import tempfile

import pytest

import svmcore as svm

# `run.py test --quick` leaves out what starts a browser, a kernel or pip, or tries many cases.
SLOW_FOLDERS = ["site", "browser", "grading", "homework", "svmteach"]
SLOW_FIXTURES = {"browser", "executed", "faulty", "project", "varied", "small_core"}

SETTINGS_FOLDERS = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "IPYTHONDIR",
)
# Without these, JupyterLab keeps its settings and workspaces inside JUPYTER_CONFIG_DIR. So a server
# that is given a folder of its own shares none with the others.
OVERRIDES = (
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "JUPYTER_CONFIG_PATH",
    "JUPYTER_PATH",
)


def pytest_configure(config):
    """Keep Jupyter away from the user's settings. A fixture is too late: imports read these."""
    home = tempfile.TemporaryDirectory(prefix="jupyter-", ignore_cleanup_errors=True)
    environment = pytest.MonkeyPatch()
    config.add_cleanup(home.cleanup)
    config.add_cleanup(environment.undo)
    for name in SETTINGS_FOLDERS:
        os.mkdir(folder := os.path.join(home.name, name.lower()))
        environment.setenv(name, folder)
    for name in OVERRIDES:
        environment.delenv(name, raising=False)


def need(*programs):
    """Skip unless one of these is on PATH. CI fails instead."""
    if not any(map(shutil.which, programs)):
        reason = f"No {programs[0]} on PATH, so these browser tests cannot run."
        (pytest.fail if os.environ.get("SVMCORE_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright holds an event loop, so it must not outlive a module."""
    from tests.browser.jupyter import chromium

    need("chromium", "chromium-browser")
    with chromium() as running:
        yield running


@pytest.fixture(params=["fit", "smo", "solve_dual", "solve_primal"])
def solve(request):
    """Every solver. Use it with the linear kernel."""
    return getattr(svm, request.param)


@pytest.fixture(params=["fit", "smo", "solve_dual"])
def solve_kernel(request):
    """Every solver that takes a kernel."""
    return getattr(svm, request.param)


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(config, items):
    """Mark the slow tests. Their folders go first, so that the workers end together."""

    def rank(item):
        folders = item.path.relative_to(config.rootpath).parts[:-1]
        ranks = [SLOW_FOLDERS.index(name) for name in folders if name in SLOW_FOLDERS]
        return min(ranks, default=len(SLOW_FOLDERS))

    for item in items:
        if rank(item) < len(SLOW_FOLDERS) or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    items.sort(key=rank)
