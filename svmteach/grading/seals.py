"""Notice, in a grading kernel, that the checker has been changed, and put it back."""

import builtins
import sys
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any

from svmcore import material
from svmcore.homework import sheet

_CHECKER = (
    "svmcore.homework",
    "svmcore.exercises",
    "svmcore.core",
    "lessonkit.answers",
    "lessonkit.draws",
)
_ITS_TOOLS = ("builtins", "math", "numpy", "numpy.linalg", "numpy.testing")
_KERNELS_OWN = ("input", "display", "get_ipython", "exit", "quit", "_")  # set anew for each cell
_ABSENT = object()


class Seals:
    """The functions, classes and constants of the checker, as they were when first seen."""

    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}
        self._values: list[tuple[Any, str, Any]] = []
        self._marked_as = list(sheet._marked_as)
        self.extend()

    def extend(self) -> None:
        """Seal the modules that have been loaded since the last call."""
        for name, module in list(sys.modules.items()):
            is_watched = name.startswith(_CHECKER) or name in _ITS_TOOLS
            if is_watched and name not in self._modules and isinstance(module, ModuleType):
                self._modules[name] = module
                self._seal(module, name)

    def _seal(self, owner: Any, home: str) -> None:
        for name, value in list(vars(owner).items()):
            if owner is builtins and name in _KERNELS_OWN:
                continue
            if callable(value) or isinstance(value, ModuleType) or name.isupper():
                self._values.append((owner, name, value))
            if not home.startswith(_CHECKER) or getattr(value, "__module__", None) != home:
                continue
            if isinstance(value, FunctionType):
                self._values.append((value, "__code__", value.__code__))
            elif isinstance(value, type) and isinstance(owner, ModuleType):
                self._seal(value, home)

    def mend(self) -> list[str]:
        """Undo every change, and name what had been changed."""
        changed = []
        for owner, name, value in self._values:
            now = owner.__code__ if name == "__code__" else owner.__dict__.get(name, _ABSENT)
            if now is not value:
                setattr(owner, name, value)
                changed.append(f"{owner.__name__}.{name}")
        for name, module in self._modules.items():
            if sys.modules.get(name) is not module:
                sys.modules[name] = module
                changed.append(name)
        if sheet._marked_as != self._marked_as:
            sheet.mark_as(*self._marked_as)
            changed.append("the ID to mark against")
        return changed


def stand_ins(sheets: Mapping[str, sheet.Homework], theirs: Mapping[str, Any]) -> list[str]:
    """The names under which a student keeps something that only poses as the checker."""
    found = []
    for name, real in sheets.items():
        kept: Any = theirs.get(name)
        if type(kept) is type(real):
            is_patched = vars(kept).keys() != vars(real).keys() or any(
                key.startswith("question_") and kept._parts.get(key) is not judge
                for key, judge in sheet._set(kept._name).items()
            )
        else:
            is_patched = hasattr(kept, "check")  # a number called hw poses as nothing
        if is_patched:
            found.append(name)
    return found


def imported_sets() -> list[str]:
    """The sets' modules that have been imported. The checker itself imports none."""
    endings = tuple(f".homework.{name}" for name in material.names("homework"))
    return [name for name in list(sys.modules) if name.endswith(endings)]
