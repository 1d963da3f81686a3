"""Two linear equations in two unknowns, solved exactly and as on paper."""

from collections.abc import Sequence
from typing import Any

from svmcore.exercises import exact
from svmcore.exercises.tex import terms, tex


def solved(A: Any, right: Any) -> Any:
    """The vector v with Av = right."""
    (a, b), (c, d) = exact(A)
    return exact([[d, -b], [-c, a]]) @ exact(right) / (a * d - b * c)


def typed_equations(A: Any, right: Any, names: Sequence[str]) -> list[str]:
    """The two equations, as lines of working."""
    first, second = names
    return [f"{a}*{first} + ({b})*{second} = {r}" for (a, b), r in zip(A, right, strict=True)]


def eliminated(A: Any, right: Any, names: Sequence[str]) -> str:
    """The equations in TeX, and their solution by elimination. A has a positive diagonal."""
    (a, b), (c, d) = A
    r, s = right
    u, v = solved(A, right)
    first, second = names
    start = (
        f"The equations are ${terms((a, first), (b, second))} = {tex(r)}$ and "
        f"${terms((c, first), (d, second))} = {tex(s)}$."
    )
    if not b and not c:
        return f"{start} So ${first} = {tex(u)}$ and ${second} = {tex(v)}$."
    combination = terms((d, r"(\text{first})"), (-b, r"(\text{second})"))
    return (
        f"{start} To remove ${second}$, take ${combination}$. That leaves "
        f"${terms((a * d - b * c, first))} = {tex(d * r - b * s)}$, so ${first} = {tex(u)}$. The "
        f"second equation then gives ${terms((d, second))} = {tex(s - c * u)}$, and so the "
        f"solution is ${tex([u, v])}$."
    )
