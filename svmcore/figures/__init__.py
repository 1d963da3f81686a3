"""Each chapter's figures, as `svmcore.figures.ch06`. They are drawn in the chapter's own folder."""

from types import ModuleType

from .. import choices, material

__path__ = material.folders()


def __getattr__(name: str) -> ModuleType:
    """An instructor's own module, as in `from svmcore.figures import mycourse`."""
    if not name.startswith("_") and name in (choices.current().material or []):
        return material.own_module(name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
