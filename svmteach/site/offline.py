"""Let the book work with no network: a service worker made with Workbox, and a web app manifest."""

import base64
import hashlib
import json
import tarfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from . import runtime
from .downloads import Pin, fetched

# In the order in which they need each other.
_HASHES = {
    "core": "19f37bead638ef44747b32893ec4f73e1cac1db940f3083917c3ad91525e750d",
    "routing": "0ed2d18a95cd05beae8fd9cd87974b9c67c2ab74ad417d624710c847a6a9fbd1",
    "strategies": "0cd8c08f989cdabda11f713302a7d35cfa236087994540a17866c6d66cfa6adc",
    "precaching": "a14f087522ce14d4b887e38fec78be9dcd2934f9744d3a77e26f3ebe1330763f",
}
WORKBOX = [Pin(f"workbox-{name}", "7.4.1", "", sha256, "") for name, sha256 in _HASHES.items()]
WORKER, _MANIFEST, _ICON = "svm-offline.js", "svm-manifest.json", "_static/svm-icon.png"
_NOT_FOR_A_PAGE = (".ipynb", ".map", ".inv")


def _read(pin: Pin, name: str) -> bytes:
    with tarfile.open(fetched(pin)) as archive:
        content = archive.extractfile(f"package/{name}")
        assert content, f"{name} is a folder"
        return content.read()


def add_workbox(static: Path) -> None:
    """Write `static`/workbox."""
    folder = static / "workbox"
    folder.mkdir()
    modules = (_read(pin, f"build/{pin.name}.prod.js") for pin in WORKBOX)
    (folder / "workbox.js").write_bytes(b"\n".join(modules))
    (folder / "LICENSE").write_bytes(_read(WORKBOX[0], "LICENSE"))


def _is_kept(name: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in name.parts)
    return not (is_hidden or "licences" in name.parts or name.suffix in ("", *_NOT_FOR_A_PAGE))


def _entry(book: Path, name: Path) -> dict[str, Any]:
    digest = hashlib.sha256((book / name).read_bytes()).digest()
    return {
        "url": quote(name.as_posix()),
        # Python's files have their hashes in their names, so a copy in any cache will do.
        "revision": None if name.is_relative_to(runtime.FOLDER) else digest.hex()[:16],
        # A host that is halfway through an upload must not give a mixture of two versions.
        "integrity": f"sha256-{base64.b64encode(digest).decode()}",
    }


def write_worker(book: Path) -> None:
    """List every file of the finished book in its service worker, with Python's first."""
    names = [path.relative_to(book) for path in sorted(book.rglob("*")) if path.is_file()]
    names = [name for name in names if _is_kept(name) and name != Path(WORKER)]
    names.sort(key=lambda name: not name.is_relative_to(runtime.FOLDER))
    files = json.dumps([_entry(book, name) for name in names], separators=(",", ":"))
    script = (Path(__file__).parent / "scripts/service-worker.js").read_text(encoding="utf-8")
    (book / WORKER).write_text(f"self.files = {files};\n{script}", encoding="utf-8")


def _link_the_manifest(_: Any, __: str, ___: str, context: dict[str, Any], ____: Any) -> None:
    links = {"manifest": _MANIFEST, "apple-touch-icon": _ICON}
    tags = (f'<link rel="{kind}" href="{context["pathto"](to, 1)}">' for kind, to in links.items())
    context["metatags"] = context.get("metatags", "") + "".join(tags)


def _write_manifest(app: Any, _: Exception | None) -> None:
    manifest = {
        "name": app.config.html_title,
        "start_url": "index.html",
        "display": "standalone",
        "background_color": "white",
        "icons": [{"src": _ICON, "sizes": "512x512", "type": "image/png"}],
    }
    Path(app.outdir, _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def setup(app: Any) -> None:
    """Called by Sphinx."""
    app.connect("html-page-context", _link_the_manifest)
    app.connect("build-finished", _write_manifest)
