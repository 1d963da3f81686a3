"""Read the outputs of cells, and compare those that were made on different machines."""

import math
import re
from decimal import Decimal

DECIMAL = re.compile(r"(-?\d+\.\d*)")
NUMBER = re.compile(r"(\d+(?:[,.]\d+)*)")


def text(output):
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}"
    if output.output_type == "stream":
        return output.text
    # Pixels depend on the machine's fonts. A still's plain text is its description.
    return f"{sorted(output.data)} {output.data['text/plain']}"


def shown(cell):
    return "\n".join(map(text, cell.get("outputs", [])))


def complaints(cells):
    return [
        (cell.source, text(output))
        for cell in cells
        for output in cell.get("outputs", [])
        if output.output_type == "error" or output.get("name") == "stderr"
    ]


def same_but_for_rounding(one, other):
    """Allow the sign of a zero, NumPy's padding, and one in the last of several decimal places."""
    ours, theirs = DECIMAL.split(one), DECIMAL.split(other)

    def words(parts):
        return ["".join(part.split()) for part in parts[::2]]

    def is_close(a, b):
        place = min(a.as_tuple().exponent, b.as_tuple().exponent)
        return a == b or (place <= -2 and abs(a - b) <= Decimal(10) ** place)

    numbers = map(Decimal, ours[1::2]), map(Decimal, theirs[1::2])
    return words(ours) == words(theirs) and all(map(is_close, *numbers))


def same_but_for_step_counts(one, other):
    """Rounding breaks SMO's ties, so its path and its count of steps differ between processors."""
    ours, theirs = NUMBER.split(one), NUMBER.split(other)
    return ours[::2] == theirs[::2] and all(
        math.isclose(float(a.replace(",", "")), float(b.replace(",", "")), rel_tol=0.3)
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


def stale(saved, fresh):
    """The saved cells that show something other than a fresh run does."""

    def agree(old, new):
        counts_steps = "step-counts" in old.metadata.get("tags", [])
        same = same_but_for_step_counts if counts_steps else same_but_for_rounding
        return same(shown(old), shown(new))

    return [
        (old.source, shown(old), shown(new))
        for old, new in zip(saved, fresh, strict=True)
        if not agree(old, new)
    ]
