"""Let a form listen to how a judge reads its answer, and so learn which fields to show."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# It is called in place of a probed function, with that function and then its arguments.
LISTENER: ContextVar[Callable[..., Any] | None] = ContextVar("listener", default=None)


def probed(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function whose first argument is the answer, or a part of it."""

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        if listener := LISTENER.get():
            result: Result = listener(function, *arguments, **options)
            return result
        return function(*arguments, **options)

    return call
