"""TeX as MathML, which a browser draws with no script and no network."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

_LONGEST = 5000  # characters
_UNSAFE = ("href", "style", "class", "id", "src")
_DEFINITION = re.compile(r"\\(?:def|(?:re)?new(?:command|environment))")  # it may expand for ever
# Spellings that the converter draws wrongly, and the same in a form that it knows.
_RESPELLED = {
    r"\\[lr]Vert": r"\\|",
    r"\\[lr]vert": "|",
    r"\\(math(?:bb|bf|cal|rm))\s+(\w)": r"\\\1{\2}",
    r"\\(begin|end)\{(?:aligned|align|eqnarray\*?)\}": r"\\\1{align*}",
    r"\\(?:begin|end)\{equation\*?\}": "",
}


def mathml(tex: str, display: str) -> str:
    """`display` is "inline" or "block". A formula that cannot be read is shown as it was typed."""
    as_typed = f"<code>{escape(tex)}</code>"
    if len(tex) > _LONGEST or _DEFINITION.search(tex):
        return as_typed
    for spelling, known in _RESPELLED.items():
        tex = re.sub(spelling, known, tex)
    try:
        formula = convert_to_element(tex, display=display)
    except Exception:  # the converter's errors have no common base
        return as_typed
    for element in formula.iter():  # its own writer would let \text{<b>} through as HTML
        element.text = unescape(element.text or "")
        element.attrib = {k: unescape(v) for k, v in element.items() if k not in _UNSAFE}
    return tostring(formula, encoding="unicode")
