"""Outputs and figures as the plain data that the page's scripts show."""

import hashlib
import json
from dataclasses import replace
from typing import Any

from ..drawing import exchange
from ..drawing.render import svg
from ..drawing.state import FigureState
from ..views.view import View, described
from .worksheet import Failure, Printed


def _figure(figure: FigureState) -> dict[str, Any]:
    about = {"kind": "figure", "text": figure.scene.description}
    return about | exchange.description(figure) | exchange.view(figure)


def _verdict(verdict: Any) -> dict[str, Any]:
    return {
        "kind": "verdict",
        "title": verdict.title,
        "state": "right" if verdict.correct else "wrong" if verdict.answered else "blank",
        "heading": repr(replace(verdict, message="")),
        "text": verdict.message,
        "frame": verdict.picture and svg.encode(verdict.picture).decode(),
    }


def _described(value: Any) -> dict[str, Any]:
    kind = type(value)
    if isinstance(value, FigureState):
        return _figure(value)
    if isinstance(value, View):
        shown = described(value)
        return {"kind": "view", "text": json.dumps(shown["description"])} | shown
    if isinstance(value, Failure):
        return {"kind": "error", "text": value.message, "library": value.library}
    # By name, so that a page with only figures does not import the checker.
    if any(base.__module__ == "lessonkit.answers.verdict" for base in kind.__mro__):
        return _verdict(value)
    for method in "_repr_html_", "_repr_markdown_", "_repr_latex_":
        if hasattr(kind, method) and (text := getattr(value, method)()):
            if method != "_repr_html_":
                from .markdown import as_html

                text = as_html(text)
            return {"kind": "html", "text": text}
    printed = Printed()
    printed.add(repr(value))
    return {"kind": "text", "text": repr(value if isinstance(value, Printed) else printed)}


def output(value: Any) -> dict[str, Any]:
    """One output of a cell. A reader's object may fail even to show itself."""
    try:
        return _described(value)
    except Exception as error:
        return _described(Failure(error))


def digest(outputs: list[dict[str, Any]]) -> str:
    """It tells the page whether what it shows already is the same."""
    texts = json.dumps([output["text"] for output in outputs])
    return hashlib.sha256(texts.encode()).hexdigest()[:16]
