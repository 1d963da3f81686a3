"""MathJax 4 for a folder of pages: only what turns TeX into HTML, with its smallest font."""

import shutil
import tarfile
from fnmatch import fnmatchcase
from pathlib import Path

from .downloads import Pin, fetched

# fmt: off
_ENGINE = Pin("mathjax", "4.1.3", "",
    "b7109f516f3d842de62b95d653e35fa0976dc223706a2a77440e7f7723f0c54d", "")
_FONT = Pin("@mathjax/mathjax-tex-font", "4.1.3", "",
    "98eaefe05263ca997f42973701b2888ec395d666d4bc26e2cd8b7a51f0decb01", "")
# fmt: on
# A page loads each of these when a formula first needs it.
_EXTENSIONS = "action amscd bbox boldsymbol braket cancel color enclose extpfeil html unicode verb"
_ENGINE_FILES = [
    *("LICENSE", "startup.js", "core.js", "input/tex.js", "output/chtml.js"),
    "a11y/assistive-mml.js",
    *(f"input/tex/extensions/{name}.js" for name in _EXTENSIONS.split()),
]
_FONT_FILES = ["chtml.js", "chtml/woff2/*"]


def _unpack(pin: Pin, patterns: list[str], folder: Path) -> None:
    with tarfile.open(fetched(pin)) as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            is_wanted = any(fnmatchcase(name, pattern) for pattern in patterns)
            if is_wanted and (content := archive.extractfile(member)):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content.read())


def install(static: Path) -> None:
    """Write `static`/mathjax. A page loads its settings.js, and then its startup.js."""
    folder = static / "mathjax"
    _unpack(_ENGINE, _ENGINE_FILES, folder)
    _unpack(_FONT, _FONT_FILES, folder / "mathjax-tex-font")
    shutil.copyfile(Path(__file__).parent / "scripts/mathjax-settings.js", folder / "settings.js")
