"""The mathematics, solvers, figures and exercises behind the course on support vector machines."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._moved import Forwarder

sys.meta_path.append(Forwarder())  # type: ignore[arg-type]

__all__ = [
    "RBF",
    "ConvergenceWarning",
    "IndefiniteKernelWarning",
    "InexactSolutionWarning",
    "Linear",
    "NotSeparableError",
    "Polynomial",
    "Sigmoid",
    "Solution",
    "check",
    "data",
    "explore",
    "fit",
    "geometry",
    "load_table",
    "mock_exam",
    "practice",
    "show",
    "smo",
    "smo_steps",
    "solve_dual",
    "solve_primal",
    "theory",
]

# Editors read these imports. A program makes each on first use, and pays only for what it needs.
if TYPE_CHECKING:
    from lessonkit.practice.exam import mock_exam
    from lessonkit.tables import load_table

    from . import data, geometry, theory
    from .core.errors import (
        ConvergenceWarning,
        IndefiniteKernelWarning,
        InexactSolutionWarning,
        NotSeparableError,
    )
    from .core.kernels import RBF, Linear, Polynomial, Sigmoid
    from .core.solution import Solution
    from .exercises import check
    from .exercises.topics import practice
    from .playground.exploring import explore
    from .playground.given_model import show
    from .solvers import fit, smo, smo_steps, solve_dual, solve_primal
else:
    _HOMES = {
        ".core.errors": "ConvergenceWarning IndefiniteKernelWarning "
        "InexactSolutionWarning NotSeparableError",
        ".core.kernels": "RBF Linear Polynomial Sigmoid",
        ".core.solution": "Solution",
        ".data.table": "load_table",
        ".exercises": "check",
        ".exercises.exam": "mock_exam",
        ".exercises.practice": "practice",
        ".figures.given_model": "show",
        ".figures.playground": "explore",
        ".solvers": "fit smo smo_steps solve_dual solve_primal",
    }

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(home, __name__), name)
        if name in __all__:
            return import_module(f".{name}", __name__)
        raise AttributeError(f"svmcore has no {name!r}. It offers: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
