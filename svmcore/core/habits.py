"""What to write here, for a reader who writes what scikit-learn takes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

KERNEL_FOR_NAME = {
    "linear": "svm.Linear()",
    "poly": "svm.Polynomial(degree=3)",
    "rbf": "svm.RBF(gamma=1)",
    "sigmoid": "svm.Sigmoid(gamma=1)",
}
FOR_REGRESSION = "To predict a number, use scikit-learn's SVR, as in chapter 13."

_IN_KERNEL = "{name} is a setting of the kernel here: write kernel=svm.{kernel}({name}={value})."
_POINTERS = {
    "gamma": _IN_KERNEL,
    "degree": _IN_KERNEL,
    "coef0": _IN_KERNEL,
    "class_weight": "Every point has the same C here: for class_weight, write "
    "svm.Solution.from_sklearn(SVC(class_weight={value}).fit(X, y), X, y).",
    "sample_weight": "Every point has the same C here: for sample_weight, repeat the rows that "
    "count more, or write SVC().fit(X, y, sample_weight=weights).",
}


def _pointer(name: str, value: Any) -> str:
    kernel = "RBF" if name == "gamma" else "Polynomial"
    is_rule = name == "gamma" and value in ("scale", "auto")
    if is_rule:
        shown = "1 / (X.shape[1] * np.var(X))" if value == "scale" else "1 / X.shape[1]"
    else:
        shown = repr(value)
    return _POINTERS[name].format(name=name, kernel=kernel, value=shown)


def points_the_way(function: Callable[P, R]) -> Callable[P, R]:
    """Answer an argument of scikit-learn's `SVC` with what to write in its place."""

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        for name, value in kwargs.items():
            if name in _POINTERS:
                raise TypeError(_pointer(name, value))
        return function(*args, **kwargs)

    return checked


def require_classifier(model: Any) -> None:
    """Refuse a regressor, such as an `SVR`, also at the end of a pipeline or a search."""
    if hasattr(model, "__sklearn_tags__") and not isinstance(model, type):
        from sklearn.base import is_regressor

        if is_regressor(model):
            raise ValueError(
                f"This {type(model).__name__} predicts numbers, so it has no classes and no "
                "boundary: plot its predict(X), or fit an SVC to two classes."
            )
