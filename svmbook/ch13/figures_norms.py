"""Chapter 13: what a small norm means, for a vector and for a function."""

import numpy as np

from svmcore import RBF
from svmcore.drawing import Figure, Line, Panel, Scene, controls, marks, shapes
from svmcore.drawing.formats import fixed, pair, subscript


def projection() -> Figure:
    """A weight vector to drag, split into parts along and across the span of two points."""
    X, y = np.array([[3, 1.5], [-1, -0.5]]), np.array([1, -1])

    def draw(w: np.ndarray) -> Scene:
        along = (w @ X[0]) / (X[0] @ X[0]) * X[0]
        panel = Panel((-3, 4), (-1.2, 4), size=(640, 370))
        lines = {
            "span of the points": Line(shapes.straight(panel, [-X[0, 1], X[0, 0]], 0), "muted", 2),
            "part across the span": Line([along, w], "ink", 2, "dashed"),
        }
        panel.add(*lines.values(), Line(shapes.right_angle(panel, along, X[0], w - along), width=1))
        panel.add(*marks.vector(np.zeros(2), along, "projection", "accent"))
        panel.add(marks.labelled(X, y, size=1.3), *marks.numbered(X))
        return Scene(
            [panel.add(*marks.weight_handle(panel, w, snap=0.25))],
            f"Two points span a line through the origin. The vector w = {pair(w)} has the "
            f"projection {pair(along)} on that line.",
            readouts={f"w·x{subscript(i)}": fixed(f) for i, f in enumerate(X @ w, start=1)}
            | {"‖w‖²": fixed(w @ w), "‖projection‖²": fixed(along @ along)},
            legend=marks.class_legend() | lines,
            hint="Drag the tip of w.",
        )

    return Figure(
        draw,
        handles={"w": (0, 2.5)},
        presets={"Further out": {"w": (-0.5, 3.5)}, "In the span": {"w": (1, 0.5)}},
    )


def smoothness() -> Figure:
    """The RBF function of least norm that is −1 at one point and +1 at another. γ is 1."""
    kernel, y, grid = RBF(1), np.array([-1, 1]), np.linspace(-4, 4, 321)

    def draw(distance: float) -> Scene:
        X = distance / 2 * y[:, None]
        c = np.linalg.solve(kernel(X, X), y)
        terms, norm = kernel(grid[:, None], X) * c, np.sqrt(c @ kernel(X, X) @ c)
        f = terms.sum(axis=1)
        lines = {
            "terms cᵢK(xᵢ, x)": Line(
                [shapes.curve(grid, v) for v in terms.T], "muted", 1.6, "dashed"
            ),
            "their sum f": Line(shapes.curve(grid, f), "ink", 2.8),
        }
        panel = marks.zero_line(marks.graph((-4, 4), (-5, 5), "x", "f(x)", (720, 370)))
        points = marks.labelled(shapes.curve(X[:, 0], y), y, size=1.3)
        return Scene(
            [panel.add(*lines.values(), points)],
            f"A sum of two bumps goes from −1 to +1 over a distance of {fixed(distance, 1)}. "
            f"Its norm is {fixed(norm)}.",
            readouts={
                "c": pair(c),
                "‖f‖": fixed(norm),
                "steepest slope": fixed(abs(np.gradient(f, grid)).max(), 1),
            },
            legend=marks.class_legend() | lines,
        )

    return Figure(
        draw,
        {"distance": controls.slider("distance", 0.2, 4, 3, 0.1)},
        presets={"Near": {"distance": 1}, "Very near": {"distance": 0.2}},
        replay={"distance": [k / 5 for k in range(1, 21)]},
    )
