"""Sockets for a kernel that runs beside others."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from traitlets.config import Config


def sockets_in(folder: Path) -> Config:
    """Settings for one kernel, whose sockets no other program can take or read.

    Jupyter picks free TCP ports and lets them go, so another kernel may take them first. Sockets
    in a folder of our own cannot be taken. Windows has only TCP, which is then encrypted.
    """
    in_folder = {"transport": "ipc", "ip": str(folder / "kernel")}
    encrypted = {"transport_encryption": "auto"}
    return Config(KernelManager=encrypted if sys.platform == "win32" else in_folder)


@contextmanager
def private_sockets() -> Iterator[Config]:
    """The same, in a folder that lasts as long as the block."""
    with tempfile.TemporaryDirectory() as folder:
        yield sockets_in(Path(folder))
