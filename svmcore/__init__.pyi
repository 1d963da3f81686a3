from . import data, geometry, theory
from .core.errors import (
    ConvergenceWarning,
    IndefiniteKernelWarning,
    InexactSolutionWarning,
    NotSeparableError,
)
from .core.kernels import RBF, Kernel, Linear, Polynomial, Sigmoid
from .core.solution import Solution
from .data.own import load_table
from .exercises import ask, check
from .exercises.studying import mock_exam, study
from .exercises.topics import practice
from .playground.exploring import explore
from .playground.given_model import show
from .solvers import fit, smo, smo_steps, solve_dual, solve_primal

__all__ = [
    "RBF",
    "ConvergenceWarning",
    "IndefiniteKernelWarning",
    "InexactSolutionWarning",
    "Kernel",
    "Linear",
    "NotSeparableError",
    "Polynomial",
    "Sigmoid",
    "Solution",
    "ask",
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
    "study",
    "theory",
]
