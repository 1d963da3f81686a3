"""What a new reader meets after `svmcore lab`, from the Python that SVMCORE_TEST_PYTHON names."""

import os
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Server


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The folder that the command ran in, and the server."""
    home = tmp_path_factory.mktemp("reader")
    (home / "config").mkdir()
    (home / "config/jupyter_server_config.json").write_text('{"ServerApp": {"ip": "127.0.0.2"}}')
    own = {
        f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")
    }
    python = os.environ.get("SVMCORE_TEST_PYTHON", sys.executable)
    command = [python, "-m", "svmteach", "lab", "--no-browser", "--port", "0"]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=home, env=os.environ | own, stdout=log, stderr=log)
    try:
        yield home, Server(home, process)
    finally:
        process.terminate()
        process.wait(60)


def test_jupyter_listens_on_loopback_and_wants_its_token(lab):
    home, server = lab
    assert server.url.startswith("http://localhost:")
    assert (home / "svm-course/notebooks/00_tour.ipynb").exists()
    with pytest.raises(HTTPError, match="403") as refusal:
        urlopen(f"{server.url}api/contents")
    refusal.value.close()


def test_the_tour_opens_with_stills_and_one_click_makes_it_live(lab, browser):
    _, server = lab
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}?token={server.token}")
        page.locator(".jp-RenderedImage img").first.wait_for()
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        assert "00_tour" in page.url
        assert page.locator(".Toastify__toast").count() == 0

        button = page.get_by_role("button", name="Make the figures live").first
        expect(button).to_be_in_viewport(ratio=1)
        button.click()
        figure = page.locator(".svm-live").first
        figure.locator(".svm-figure[data-frame]").wait_for(state="attached")
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=120_000)
        for part in ".svm-bars", ".svm-stage":
            expect(figure.locator(part)).to_be_in_viewport(ratio=0.99, timeout=30_000)
        before = figure.locator(".svm-readouts").inner_text()
        figure.get_by_role("button", name="Move a support vector").click()
        expect(figure.locator(".svm-readouts")).not_to_have_text(
            before, use_inner_text=True, timeout=60_000
        )
