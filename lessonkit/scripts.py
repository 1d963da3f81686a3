"""An ES module and all that it imports, as one text, for places that cannot fetch its imports.

anywidget takes a single module, and a page that is opened from a folder may not import a file.
The modules stay modules: link.js gives each an address in the browser.
"""

import json
import re
from pathlib import Path

KIT = Path(__file__).parent
_IMPORT = re.compile(r'^((?:import|(?:import|export) [\w\s{},*]+ from) ")([^"]+)(?=";)', re.M)


def _linked(entry: Path) -> str:
    """JavaScript for a list of the modules' addresses, with the entry's last."""
    modules: dict[Path, list[str | int]] = {}

    def add(path: Path, importers: list[Path]) -> int:
        if path in importers:
            raise ValueError(f"{path.name} imports itself, through {importers[-1].name}.")
        if path not in modules:
            text, start = path.read_text(encoding="utf-8"), 0
            pieces: list[str | int] = []
            for found in _IMPORT.finditer(text):
                imported = add((path.parent / found[2]).resolve(), [*importers, path])
                pieces += [text[start : found.start(2)], imported]
                start = found.end(2)
            modules[path] = [*pieces, f"{text[start:]}\n//# sourceURL={path.name}"]
        return list(modules).index(path)

    add(entry.resolve(), [])
    link = (KIT / "link.js").read_text(encoding="utf-8").replace("export default ", "")
    return f"({link})({json.dumps(list(modules.values()))})"


def for_widget(entry: Path) -> str:
    """A module with the default export of `entry`, for anywidget's `_esm`."""
    return f"""const addresses = {_linked(entry)};
export default (await import(addresses.at(-1))).default;
addresses.forEach(URL.revokeObjectURL);
"""


def for_page(entry: Path) -> str:
    """A classic script that runs `entry` before the page's load event."""
    return f"""document.head.append(Object.assign(document.createElement("script"), {{
  type: "module",
  src: {_linked(entry)}.at(-1),
}}));
"""


def for_view(host: Path, view: Path) -> str:
    """A module for anywidget's `_esm`, in which the host's `render` is given the view's `mount`."""
    return f"""const lists = [{_linked(host)}, {_linked(view)}];
const [host, view] = await Promise.all(lists.map((addresses) => import(addresses.at(-1))));
lists.flat().forEach(URL.revokeObjectURL);
export default {{ render: ({{ model, el }}) => host.render(view.mount, model, el) }};
"""


def on_demand(entry: Path) -> str:
    """A classic script that leaves the address of `entry` on its own element, to be imported."""
    return f"document.currentScript.dataset.module = {_linked(entry)}.at(-1);\n"
