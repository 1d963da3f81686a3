"""Fields as plain data for fields.js, and as Markdown for a reader with no kernel.

Neither holds a model answer.
"""

import json
from collections.abc import Sequence
from typing import Any

from ..drawing.scene import Scene
from .fields import Field
from .reading import symbol_keys

_GAP = r"\_\_\_\_\_\_\_\_"


def frame(scene: Scene) -> Any:
    """What drawing.js draws."""
    from ..drawing.render import svg

    return json.loads(svg.encode(scene))


def _options(field: Field) -> list[tuple[str, str]]:
    """Each option's name, and what the reader sees. Reasons speak of a letter as (a)."""
    if field.places:
        places = (f"({across:g}, {up:g})".replace("-", "−") for across, up in field.places)
        return [
            (name, f"point {name} {at}") for name, at in zip(field.options, places, strict=True)
        ]
    return [
        (name, f"({name}) {text}" if name.isalpha() and len(name) == 1 and text != name else text)
        for name, text in field.options.items()
    ]


def _plane(field: Field, scene: Scene) -> dict[str, Any]:
    panel = scene.panels[0]
    return {
        "frame": frame(scene),
        "origin": panel.to_pixels((0, 0))[0].tolist(),
        "scale": panel.scale.tolist(),
        "box": list(panel.box),
        "places": [list(place) for place in field.places],
        "step": field.step,
    }


def described(field: Field) -> dict[str, Any]:
    """One field, as the type `Field` of types.js."""
    return {
        "kind": field.kind,
        "label": field.label,
        "rows": list(field.rows),
        "columns": list(field.columns),
        "symbols": field.symbols,
        "keys": symbol_keys(field.symbols),
        "options": [list(option) for option in _options(field)],
        "members": [described(member) for member in field.members],
        "plane": _plane(field, field.picture()) if field.picture else None,
    }


def _plainly(label: str) -> str:
    return "".join(f"\\{letter}" if letter in "\\*_[]<>`$|" else letter for letter in label)


def _on_paper(field: Field) -> str:
    label = f"**{_plainly(field.label)}**"
    if field.members:
        return "\n\n".join([label, *map(_on_paper, field.members)])
    if field.options:
        box = "○" if field.kind == "choice" else "☐"
        return "  \n".join([label, *(f"{box} {text}" for _, text in _options(field))])
    row = f"( {' , '.join(_GAP for _ in field.columns)} )" if field.columns else _GAP * 2
    if len(field.rows) > 1:
        return "  \n".join([label, *(f"{_plainly(name)}: {row}" for name in field.rows)])
    return f"{label} {row}"


def on_paper(fields: Sequence[Field]) -> str:
    """The labels with gaps to write in, and the options."""
    return "\n\n".join(map(_on_paper, fields))
