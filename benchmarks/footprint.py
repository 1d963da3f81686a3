"""Start-up time against the usual imports, and each chapter's memory under long use.

Usage: python -m benchmarks.footprint [start] [memory]      (default: both)
"""

import statistics
import subprocess
import sys
import time
from contextlib import ExitStack

import nbformat
import psutil
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from svmteach.jupyter.sockets import private_sockets
from tools.refresh_notebooks import NOTEBOOKS

STARTS = {
    "ours": "import svmcore as svm; svm.explore(*svm.data.moons())._repr_mimebundle_()",
    "usual": "import matplotlib.pyplot, sklearn.svm",
}

MOVES = """
import gc
from svmcore.drawing import Figure

def move_sliders(first, count):
    figures = [f for f in gc.get_objects() if issubclass(type(f), Figure) and f.comm]
    sliders = [(f, n, c) for f in figures for n, c in f.described.items() if c.step]
    for turn in range(first, first + count) if sliders else ():
        figure, name, slider = sliders[turn % len(sliders)]
        position = round((turn * 0.618 % 1) * (slider.high - slider.low) / slider.step)
        figure.receive({"kind": "set", "target": name, "position": position})

"""


def start():
    def seconds(code):
        # A kernel has IPython loaded before the first cell runs.
        timed = f"import ipykernel.ipkernel, time; t = time.perf_counter(); {code}"
        timed += "; print(time.perf_counter() - t)"
        return float(subprocess.check_output([sys.executable, "-c", timed]))

    runs = [[seconds(code) for code in STARTS.values()] for _ in range(7)]
    ours, usual = map(statistics.median, zip(*runs, strict=True))
    print(f"import and first playground, with its still: {ours:.2f} s")
    print(f"pyplot and sklearn.svm: {usual:.2f} s; ratio {ours / usual:.2f}")


def use(path):
    """Seconds to run a chapter; MB then, and after each of two rounds of moves and re-runs."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    figure = next(cell for cell in cells if "image/png" in str(cell.outputs))

    with ExitStack() as stack:
        config = stack.enter_context(private_sockets())
        client = NotebookClient(
            notebook, config=config, resources={"metadata": {"path": NOTEBOOKS}}
        )
        stack.enter_context(client.setup_kernel())
        kernel = psutil.Process(client.km.provisioner.pid)

        def run(code, cell_id=None):
            # JupyterLab names the cell in each request, which is how its old figure is found.
            content, metadata = {"code": code, "silent": False}, {"cellId": cell_id}
            request = client.kc.session.msg("execute_request", content, metadata=metadata)
            client.kc.shell_channel.send(request)
            assert client.wait_for_reply(request["header"]["msg_id"])["content"]["status"] == "ok"
            # Unread output would pile up in the kernel, and be counted as its memory.
            while run_sync(client.kc.iopub_channel.msg_ready)():
                run_sync(client.kc.get_iopub_msg)()

        began = time.perf_counter()
        for cell in cells:
            run(cell.source, cell.id)
        yield time.perf_counter() - began
        yield kernel.memory_info().rss / 1e6
        run(MOVES)
        for _ in range(2):
            for first in range(0, 1000, 50):
                run(f"move_sliders({first}, 50)")
            for _ in range(50):
                run(figure.source, figure.id)
            yield kernel.memory_info().rss / 1e6


def memory():
    print("Seconds to run; MB in the kernel then; after 1,000 moves and 50 re-runs; and again")
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        print(f"  {path.stem:26}", *(f"{value:5.0f}" for value in use(path)), flush=True)


if __name__ == "__main__":
    parts = {"start": start, "memory": memory}
    for name in sys.argv[1:] or parts:
        parts[name]()
