"""The time from Enter to a verdict, against an empty request to the same Python.

Usage: python -m benchmarks.forms

Each paper exercise of the course gets its model answer three times, and the last two are timed.
The first loads what the exercise needs, such as SymPy, and is reported apart.
"""

import statistics
import tempfile
from pathlib import Path

import svmcore as svm
from tests.browser.forms import LiveForm, in_jupyter, on_the_web, write_course
from tests.browser.jupyter import chromium
from tests.svmbook.forms import typed
from tests.svmbook.reading import CHAPTERS, exercises, read

# The page keeps the time, up to the moment when it has the verdict in place.
TIME_CHECK = """(form) => new Promise((resolve) => {
    const began = performance.now();
    const watch = new MutationObserver(() => {
        if (form.ariaBusy === "true") return;
        watch.disconnect();
        resolve(performance.now() - began);
    });
    watch.observe(form, { attributeFilter: ["aria-busy"] });
    const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
    form.querySelector("input").dispatchEvent(enter);
})"""


def laps(page, number):
    """Milliseconds for a blank form, for the first right answer, and for a later one."""
    asked, form = svm.ask(number), LiveForm(page, number)
    form.check("unchecked")
    blank = form.box.evaluate(TIME_CHECK)
    form.type(asked.fields, typed(asked))
    first, *later = (form.box.evaluate(TIME_CHECK) for _ in range(3))
    assert form.box.get_attribute("data-state") == "correct", number
    return blank, first, statistics.mean(later)


def main():
    forms = {e.number: e.folded for path in CHAPTERS for e in exercises(read(path)) if e.is_form}
    with chromium() as browser, tempfile.TemporaryDirectory() as home:
        path = write_course(Path(home), "import svmcore as svm", forms)
        for name, host in ("JupyterLab", in_jupyter), ("The web", on_the_web):
            with host(browser, path) as page:
                blank, first, later = zip(*(laps(page, number) for number in forms), strict=True)
            empty, median = statistics.median(blank), statistics.median(later)
            print(
                f"{name}, {len(forms)} exercises: median {median:.0f} ms, "
                f"{median / empty:.1f} times a blank form's {empty:.0f} ms. "
                f"The slowest takes {max(later):.0f} ms, and at first {max(first):.0f} ms."
            )


if __name__ == "__main__":
    main()
