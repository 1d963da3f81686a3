"""Reading a model out of scikit-learn's SVC, which wraps LIBSVM."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import ChangedModelError
from .habits import require_classifier
from .inputs import ordered_classes
from .kernels import RBF, Kernel, Linear, Polynomial, Sigmoid, kernel_diagonal
from .problem import Problem

_SINGLE = float(np.finfo(np.float32).eps)  # LIBSVM keeps the kernel's values in single precision


def _kernel_of(svc: Any) -> Kernel:
    if callable(svc.kernel):
        return svc.kernel
    if svc.kernel == "linear":
        return Linear()
    if svc.kernel == "precomputed":
        raise ValueError("A precomputed kernel cannot judge new points. Give the SVC a function.")
    gamma = svc._gamma  # the number that it was fitted with, and predicts with
    if svc.kernel == "poly":
        return Polynomial(svc.degree, gamma, svc.coef0)
    return RBF(gamma) if svc.kernel == "rbf" else Sigmoid(gamma, svc.coef0)


def orientation(classes: ArrayLike) -> int:
    """−1 if scikit-learn's f is positive for our class −1, as with "+" and "-", and else +1."""
    return 1 if np.array_equal(ordered_classes(classes), np.unique(classes)) else -1


def read_svc(svc: Any, X: ArrayLike, y: ArrayLike) -> tuple[Problem, np.ndarray]:
    """The problem that the SVC solved, and its α for every row."""
    from sklearn.svm import SVC

    require_classifier(svc)
    if not isinstance(svc, SVC):
        raise ValueError(
            f"Expected an sklearn.svm.SVC, but got {type(svc).__name__}. From a search, pass its "
            "best_estimator_. From a pipeline, pass pipeline[-1] and pipeline[:-1].transform(X)."
        )
    if not hasattr(svc, "support_"):
        raise ValueError("This SVC is not fitted yet. Call svc.fit(X, y) first.")
    if len(svc.classes_) != 2:
        raise ValueError(f"This SVC has {len(svc.classes_)} classes. Fit it to two of them.")
    problem = Problem.checked(X, y, _kernel_of(svc), svc.C)
    problem = replace(problem, columns=problem.columns or (*getattr(svc, "feature_names_in_", ()),))
    rows, alpha_y = svc.support_, orientation(svc.classes_) * _dense(svc.dual_coef_)[0]
    if (
        svc.shape_fit_ != problem.X.shape
        or (np.sign(alpha_y) != problem.y[rows]).any()
        or not (callable(svc.kernel) or _same(svc.support_vectors_, problem.X[rows]))
    ):
        raise ValueError(_why_other_rows(svc, problem, np.sign(alpha_y)))
    alpha = np.zeros(len(problem.y))
    alpha[rows] = abs(alpha_y)
    return problem, alpha


def _why_other_rows(svc: Any, problem: Problem, signs: np.ndarray) -> str:
    """An SVC drops the rows of weight 0, and then numbers its support vectors without them."""
    if svc.shape_fit_ == problem.X.shape:
        given = set(map(tuple, np.column_stack([problem.X, problem.y])))
        if callable(svc.kernel) or given.issuperset(
            map(tuple, np.column_stack([_dense(svc.support_vectors_), signs]))
        ):
            return (
                "This SVC numbers its rows differently from X and y. If it was fitted with a "
                "sample_weight of 0, fit it without those rows. If not, pass the same rows in the "
                "same order."
            )
    return (
        "X and y are not what this SVC was fitted to. Pass the same rows in the same order, "
        "scaled if the SVC saw them scaled."
    )


def require_own_optimum(
    svc: Any, problem: Problem, alpha: np.ndarray, upper: np.ndarray, shortfall: np.ndarray
) -> None:
    """Refuse an α that solves another problem than the SVC's settings describe.

    An SVC keeps neither its sample weights nor its earlier settings, so only the KKT conditions
    can tell. `upper` is the bound on each α, and `shortfall` is each 1 − yᵢf(xᵢ).
    """
    has_other_bounds = (alpha > upper).any()
    if svc.fit_status_ == 0:  # it was not stopped by max_iter
        lengths = np.sqrt(abs(kernel_diagonal(problem.kernel, problem.X))).clip(1)
        allowed = 2 * svc.tol + _SINGLE * lengths * (lengths @ alpha)
        if (np.where(alpha > 0, -shortfall, shortfall) > allowed).any():
            raise ChangedModelError(
                "This SVC is not the optimum for its settings. Its kernel, degree or coef0 was "
                "changed after fitting, or some rows had a sample_weight of 0. Fit it again, "
                "without such rows."
            )
        is_below = (alpha > 0) & (alpha < upper)
        # Where rounding hides much, equal α inside the margin still show a bound that they share.
        inside = alpha[is_below & (shortfall > max(0.1, 2 * svc.tol))]
        has_other_bounds |= (shortfall > allowed)[is_below].any()
        has_other_bounds |= len(np.unique(inside)) < len(inside) - 1
    if has_other_bounds:
        raise ValueError(
            f"The α of this SVC are not bounded by its C = {svc.C:g}. It was fitted with "
            "sample_weight, which it does not keep, or C was changed after fitting. Fit it again, "
            "with class_weight or repeated rows in place of sample_weight."
        )


def _dense(stored: Any) -> np.ndarray:
    """An SVC keeps sparse matrices if it was fitted to one."""
    return stored if isinstance(stored, np.ndarray) else stored.toarray()


def _same(stored: Any, given: np.ndarray) -> bool:
    return np.allclose(_dense(stored), given, rtol=1e-6, atol=0)
