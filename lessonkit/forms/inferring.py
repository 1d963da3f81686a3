"""Fields for an exercise that lists none, from how its judge calls `read` and `expect`."""

import contextlib
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..answers.probe import LISTENER
from ..answers.registry import Judge
from .fields import Field, blank, group

_LARGEST_GRID = 64  # a larger array is typed or pasted in one input


class _Probe:
    """Stands for an answer or one of its parts, and learns what is expected there."""

    def __init__(self, label: str) -> None:
        self.field = Field("anything", label)
        self.parts: list[_Probe] = []
        self.compared_with = ""

    def result(self) -> Field:
        if self.parts:
            return group(self.field.label, *(part.result() for part in self.parts), nested=True)
        return self.field


def _array(label: str, shape: tuple[int | None, ...] | None) -> Field:
    lengths = tuple(length for length in shape or () if length)
    if shape is None or lengths != shape or len(lengths) > 2 or np.prod(lengths) > _LARGEST_GRID:
        return Field("numbers", label)
    return blank(label, lengths)


def _asked_for(name: str, label: str, given: dict[str, Any], filler: float) -> tuple[Field, Any]:
    """The field for a call of this function, and a value with which the judge can go on."""
    right = given.get("right")
    match name:
        case "number" | "array" if right is not None:
            return _array(label, np.shape(right)), np.array(right, dtype=float)[()]
        case "number":
            return blank(label), filler + 0.5
        case "array" | "vector" | "points":
            shape = given.get("shape")
            if name != "array":
                shape = (
                    (given["length"],) if name == "vector" else (given["count"], given["dimension"])
                )
            lengths = [length or 3 for length in shape or ()]
            return _array(label, shape), np.random.default_rng(int(filler)).uniform(1, 2, lengths)
        case "hyperplane":
            w = np.array(given["w"]) if "w" in given else np.full(given["dimension"], filler)
            plane = group(label, blank("w", w.shape), blank("b"), nested=True)
            return plane, (w, given.get("b", filler))
        case "formula":
            return Field("formula", label, symbols=given["symbols"]), None
        case "choice":
            names = given["options"] if right is None else sorted({right, *given["wrong"]})
            return Field("choice", label, options={n: n for n in names}), right or next(iter(names))
        case "choices":
            names = given["options"] if right is None else given["why"]
            return Field("ticks", label, options={n: n for n in names}), set(right or ())
    return Field("code", label), None


class _Listener:
    """Answers a judge's calls, so that it goes on to its last line."""

    KNOWN = "number array vector points hyperplane formula choice choices function"

    def __init__(self, filler: float) -> None:
        self.filler = filler
        self.handed_out: list[tuple[Any, _Probe]] = []

    def _probe(self, value: Any) -> _Probe | None:
        if isinstance(value, _Probe):
            return value
        return next((probe for known, probe in self.handed_out if known is value), None)

    def __call__(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        name, call = function.__name__, inspect.signature(function).bind(*arguments, **options)
        call.apply_defaults()
        answer, *rest = call.args
        if name == "that":
            return None
        probe = self._probe(answer)
        if probe is None:
            return function(*arguments, **options)
        if name == "parts":
            probe.parts = [_Probe(label) for label in rest]
            return list(probe.parts)
        value = None
        if name in self.KNOWN.split():
            probe.field, value = _asked_for(name, probe.field.label, call.arguments, self.filler)
        if value is None:
            # Its own reading shows what it needs, and a formula gets a value from it.
            with contextlib.suppress(Exception):
                value = function("1" if name == "formula" else probe, *rest, **call.kwargs)
        if not function.__module__.endswith(".read"):

            def judge(part: Any) -> None:
                function(part, *rest, **call.kwargs)

            probe.field = replace(probe.field, judge=judge)
            probe.compared_with = repr(rest)
        if isinstance(value, np.ndarray | float):
            self.handed_out.append((value, probe))
        return value


def _listen(judge: Judge, filler: float) -> list[_Probe]:
    whole = _Probe("Your answer")
    token = LISTENER.set(_Listener(filler))
    try:
        # A judge may refuse our values, or handle the probe itself. The parts left are "anything".
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            judge(whole)
    finally:
        LISTENER.reset(token)
    return whole.parts if len(whole.parts) > 1 else [whole]


def infer(judge: Judge) -> tuple[Field, ...]:
    """A field for each part. One that is compared with a fixed value has its own judge."""
    probes, again = _listen(judge, 1.0), _listen(judge, 2.0)
    fixed = {probe.compared_with for probe in again}
    return tuple(
        probe.result() if probe.compared_with in fixed else replace(probe.result(), judge=None)
        for probe in probes
    )
