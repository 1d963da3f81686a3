"""Chapter 6: squared slack, solved as a hard margin."""

import numpy as np

from svmcore import fit
from svmcore.drawing import Figure, Scene, controls, marks
from svmcore.drawing.formats import fixed, number

from .slack_marks import seven_points, slack_legend, slack_segments


def _squared_slack(X: np.ndarray, y: np.ndarray, C: float) -> Scene:
    own_features = np.eye(len(y)) / np.sqrt(2 * C)
    lifted, hinge = fit(np.hstack([X, own_features]), y, C=np.inf), fit(X, y, C=C)
    w, b, alpha = lifted.w[:2], lifted.b, lifted.alpha
    slack = np.maximum(0, 1 - y * (X @ w + b))
    panel = marks.plane(580)
    rival = marks.rival(panel, hinge.w, hinge.b)
    panel.add(*marks.street(panel, w, b), rival, slack_segments(panel, X, y, w, b))
    panel.add(marks.labelled(X, y, editable=True), *marks.numbered(X))
    return Scene(
        [panel, marks.alpha_bars(alpha, y, size=(300, 380))],
        f"With squared slack and C = {number(C)}, the largest multiplier is "
        f"{fixed(alpha.max())}. A segment shows each slack, and a bar shows each α.",
        readouts={
            "largest α": fixed(alpha.max()),
            "largest ξ": fixed(slack.max()),
            "largest α with the hinge": fixed(hinge.alpha.max()),
        },
        legend=slack_legend() | {"boundary with the hinge loss": rival},
        hint="Drag C, and drag point 7 or any other.",
    )


def squared_slack() -> Figure:
    """The seven points with squared slack, beside the boundary that the hinge loss gives."""
    return Figure(
        _squared_slack,
        {"C": controls.log_slider("C", -2, 1, 1)},
        points=seven_points(),
        replay={"C": controls.log_steps(-2, 1, 5)},
        presets={"Point 7 at (0, 0)": {"C": 1, 6: (0, 0)}},
    )
