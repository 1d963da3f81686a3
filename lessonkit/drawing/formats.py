"""How numbers and names are written in a figure."""

import numpy as np
from numpy.typing import ArrayLike

__all__ = ["fixed", "number", "pair", "shorten", "subscript"]


def numbers(values: ArrayLike, digits: int = 3) -> str:
    """Numbers with tabs between: significant digits, a true minus, no exponent below a million."""
    rounded, whole = f"%.{digits}g", 10**digits - 0.5
    floats = tuple((np.ravel(values) + 0.0).tolist())
    text = "\t".join(["%.0f" if whole <= abs(v) < 1e6 else rounded for v in floats]) % floats
    for written, read in ("e+0", "e"), ("e+", "e"), ("e-0", "e-"), ("-", "−"), ("inf", "∞"):
        text = text.replace(written, read)
    return text


def number(value: float, digits: int = 3) -> str:
    """One number, written as by `numbers`."""
    return numbers(float(value), digits)


def fixed(value: float, decimals: int = 2) -> str:
    """Round to decimal places, so that rounding noise such as −1e-17 reads 0.00."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def pair(vector: np.ndarray | tuple[float, float], decimals: int = 2) -> str:
    """Write a point or a vector as (x, y)."""
    return f"({fixed(vector[0], decimals)}, {fixed(vector[1], decimals)})"


def subscript(index: int) -> str:
    """Write a whole number as a subscript."""
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def shorten(text: str, length: int) -> str:
    """Put text on one line, and cut it to a length."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"
