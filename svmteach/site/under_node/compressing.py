"""Compress parts with Zstandard, which Pyodide has, and which leaves a fifth less than gzip."""

import importlib
from pathlib import Path


def main(names: list[str]) -> None:
    """Replace each file. A higher level saves 7% more, and takes five times as long."""
    zstd = importlib.import_module("compression.zstd")  # the project's own Python may lack it
    for name in names:
        path = Path("/scratch", name)
        path.write_bytes(zstd.compress(path.read_bytes(), level=9))
