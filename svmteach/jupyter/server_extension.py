"""Lets one Jupyter server give its fonts to both JupyterLab and Notebook 7.

The server remembers where it found a static file by the file's name alone. Both pages have fonts
of the same names, so the second to ask is sent to the other's folder, and is refused with 403.
"""

from typing import Any


class _NoMemory(dict[str, str]):
    def __setitem__(self, name: str, path: str) -> None:
        pass


def _load_jupyter_server_extension(_: Any) -> None:
    from jupyter_server.base.handlers import FileFindHandler

    FileFindHandler._static_paths = _NoMemory()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
