"""Where this Python runs: in a page of the web edition, or on a computer, as under Jupyter.

A page has no IPython, no widgets and no threads. `LESSONKIT_HOST=page` in the environment makes
any Python behave as a page's, for tests.
"""

import builtins
import os
import sys

IN_PAGE = sys.platform == "emscripten" or os.environ.get("LESSONKIT_HOST") == "page"


def display(*values: object) -> None:
    """Show the values below the cell that is running."""
    if IN_PAGE:
        vars(builtins)["display"](*values)  # the page's `Session` gives it to every cell
    else:
        import IPython.display

        IPython.display.display(*values)
