"""Figures for chapter 8: feature spaces."""

from functools import lru_cache

import numpy as np

from svmcore import RBF, Kernel, Linear, Polynomial, Sigmoid
from svmcore.drawing import (
    Bars,
    Figure,
    Handle,
    Label,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, number, pair, subscript
from svmcore.geometry import kernel_distance
from svmcore.theory import gram_spectrum

_DISTANCE_KERNELS = ("x·z", "(x·z)²", "RBF")


def _warped(name: str, gamma: float, x: np.ndarray, z: np.ndarray) -> Scene:
    kernels: list[Kernel] = [Linear(), Polynomial(2, coef0=0), RBF(gamma)]
    kernel = kernels[_DISTANCE_KERNELS.index(name)]
    step, top = (0.25, 2.0) if name == "RBF" else (1.0, 8.0)

    plane = Panel((-2.5, 2.5), (-2.5, 2.5), size=(470, 380), title="equal distances from z")
    xs, ys = shapes.grid(plane, 5)
    contours = shapes.Contours(xs, ys, kernel_distance(shapes.nodes(xs, ys), z, kernel))
    near = Region(contours.between(-1, step), "accent", 0.25)
    levels = Line(contours.at(*step * np.arange(1, 9)), "accent", 1.5)

    apart, d = float(np.linalg.norm(x - z)), float(kernel_distance(x, z, kernel))
    walked = np.append(np.linspace(0, 8, 161), 2 * np.linalg.norm(z))  # −z may be on the way
    walked.sort()
    ray = z + np.outer(walked, (x - z) / apart if apart else (1, 0))
    path = Line(ray[[0, -1]], "second", 2, "dashed")
    plane.add(near, levels, path, Handle("x", x, "second", "circle", snap=0.1))
    plane.add(Handle("z", z, snap=0.1))
    plane.add(Label(x, "x", size=1.2), Label(z, "z", size=1.2))

    names = "distance from z in the plane", "distance in feature space"
    graph = marks.graph((0, 8), (0, top), *names, (410, 380), title="along the dashed line")
    if name == "RBF":
        graph.add(Line(shapes.horizontal(graph, 2**0.5), "muted", 1.5, "dotted"))
        graph.add(Text((0, 2**0.5), "√2", anchor="start", offset=(6, 12)))
    graph.add(Line(shapes.curve(walked, kernel_distance(ray, z, kernel)), "second", 2.5))
    graph.add(Points([(apart, d)], "second", size=1.4), Label((apart, d), "x", towards=(1, -1)))
    K = kernel(np.array([x, z]), np.array([x, z]))
    return Scene(
        [plane, graph],
        f"Curves of equal distance from z = {pair(z)} under the kernel {name}. The point x is "
        f"{fixed(apart)} from z in the plane, and {fixed(d)} from it in feature space.",
        readouts={
            "‖x − z‖": fixed(apart),
            "K(x, x)": fixed(K[0, 0]),
            "K(z, z)": fixed(K[1, 1]),
            "K(x, z)": fixed(K[0, 1]),
            "d(x, z)": fixed(d),
        },
        legend={f"d < {step:g}": near, f"d = {step:g}, {2 * step:g}, …": levels},
        hint="Drag z and x.",
        disabled=() if name == "RBF" else ("gamma",),
    )


def warped_distance() -> Figure:
    """The distance in feature space from a dragged point, for three kernels."""
    return Figure(
        _warped,
        {
            "name": controls.choice("kernel", _DISTANCE_KERNELS, "x·z"),
            "gamma": controls.log_slider("γ", -1, 1, 10**-0.25),
        },
        handles={"z": (1, 0.5), "x": (-1, -0.5)},
        replay={"name": _DISTANCE_KERNELS, "gamma": controls.log_steps(-1, 1, 4)},
        presets={"RBF": {"name": "RBF"}, "Opposite points": {"name": "(x·z)²"}},
    )


def _neighbours(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return (abs(A - B.T) <= 1 + 1e-9).astype(float)


_CANDIDATES: dict[str, Kernel] = {
    "neighbours": _neighbours,
    "RBF, γ = 1": RBF(1),
    "tanh(xz + 1)": Sigmoid(1, 1),
}


def _tested(name: str, **handles: np.ndarray) -> Scene:
    kernel, X = _CANDIDATES[name], np.array([at[:1] for at in handles.values()])
    K = kernel(X, X)
    values, _ = gram_spectrum(X, kernel)

    line = marks.graph((-3, 3), (-1.15, 1.15), "x", "", (370, 340), title="three points on a line")
    xs = np.linspace(-3, 3, 301)
    section = Line(shapes.curve(xs, kernel(xs[:, None], X[1:2])), "second", 2.5)
    marks.zero_line(line).add(section)
    for i, (handle, x) in enumerate(zip(handles, X[:, 0], strict=True)):
        line.add(Handle(handle, (x, 0), snap=0.1), Label((x, 0), str(i + 1), towards=(0, -1)))

    gram = Panel((0, 3), (0, 3), size=(250, 300), equal=False, axes=False, title="Gram matrix")
    for (i, j), entry in np.ndenumerate(K):
        centre = (j + 0.5, 2.5 - i)
        gram.add(Region(shapes.cell(centre, 0.94), "second", 0.05 + 0.25 * abs(entry)))
        gram.add(Text(centre, fixed(entry, 3), size=1.1))

    order = [1, 2, 3]
    bars = marks.graph((0.4, 3.6), (-1.6, 3.4), "", "", (270, 340), title="its eigenvalues")
    bars.xticks = {k: "λ" + subscript(k) for k in order}
    bars.add(Bars(order, values, np.where(values < 0, "second", "accent")))
    marks.zero_line(bars)
    for k, value in zip(order, values, strict=True):
        bars.add(Text((k, value), fixed(value, 3), offset=(0, -12 if value < 0 else 12)))
    return Scene(
        [line, gram, bars],
        f"Three points on a line, their Gram matrix under the function {name}, and its three "
        f"eigenvalues. The smallest is {number(values[-1])}.",
        readouts={
            "smallest eigenvalue": number(values[-1]),
            "verdict": "not a kernel" if values[-1] < 0 else "passes on these points",
        },
        legend={"K(x, point 2)": section},
        hint="Drag the three points along the line.",
    )


def kernel_test() -> Figure:
    """Look for three points whose Gram matrix has a negative eigenvalue."""
    return Figure(
        _tested,
        {"name": controls.choice("function", list(_CANDIDATES), "neighbours")},
        handles={"first": (0, 0), "second": (1, 0), "third": (2, 0)},
        replay={"name": list(_CANDIDATES)},
        presets={
            "Point 3 away": {"third": (2.5, 0)},
            "RBF, close points": {"name": "RBF, γ = 1", "third": (1.1, 0)},
            "tanh": {"name": "tanh(xz + 1)"},
        },
    )


def _midpoints(n: int) -> np.ndarray:
    """The centres of n equal strips of the interval from −1 to 1."""
    return (2 * np.arange(n) + 1) / n - 1


def _sampled(n: int) -> Scene:
    xs, fine = _midpoints(n), np.linspace(-1, 1, 81)
    functions = {"u(x) = 1 − x²": lambda x: 1 - x**2, "v(x) = x²": lambda x: x**2}
    panels = []
    for title, function in functions.items():
        panel = marks.graph((-1, 1), (0, 1.1), "x", "", (420, 320), title=title)
        heights = Bars(xs, function(xs), width=1.7 / n)
        graph = shapes.curve(fine, function(fine))
        panels.append(panel.add(heights, Line(graph, "paper", 6), Line(graph, width=2.5)))
    u, v = (function(xs) for function in functions.values())
    return Scene(
        panels,
        f"Two functions, each with {n} bars beneath it. The bars are the coordinates of a vector.",
        readouts={
            "strip width Δx": fixed(2 / n, 3),
            "Σ uᵢvᵢ": fixed(u @ v, 3),
            "Σ uᵢvᵢ Δx": fixed(u @ v * 2 / n, 4),
            "∫ u v dx": fixed(np.polynomial.Polynomial([0, 0, 1, 0, -1]).integ(lbnd=-1)(1), 4),
        },
        legend={"the function": Line([], width=2.5), "its n coordinates": Bars([], [])},
    )


def functions_as_vectors() -> Figure:
    """Sample two functions ever more finely, and their dot product becomes an integral."""
    n = controls.slider("n", 2, 100, 6, 1)
    return Figure(
        _sampled,
        {"n": n},
        replay={"n": [2, 3, 4, 6, 10, 20, 50, 100]},
        presets={"n = 100": {"n": 100}},
    )


_GRID = _midpoints(100)
_STRIP = 2 / len(_GRID)
_MOST_TERMS = 30


@lru_cache(maxsize=8)
def _operator(gamma: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The RBF's eigenvalues and eigenfunctions on the grid, and the error after each term."""
    values, vectors = gram_spectrum(_GRID[:, None], RBF(gamma))
    values, functions = values * _STRIP, vectors / np.sqrt(_STRIP)
    # What is left out is a kernel too, so its largest entry is on the diagonal, where K = 1.
    errors = (1 - np.cumsum(values * functions**2, axis=1)).max(axis=0).clip(0)
    return values, functions, errors


def _mercer(gamma: float, terms: int, z: np.ndarray) -> Scene:
    values, functions, errors = _operator(gamma)
    size = (298, 350)

    spectrum = marks.graph((0, _MOST_TERMS + 1), (-8, 0.6), "k", "", size, title="eigenvalues λₖ")
    spectrum.yticks = shapes.decades(-8, 0, 2)
    shown = np.flatnonzero(values[:_MOST_TERMS] > 1e-8)
    heights = np.log10(values[shown])
    looks = np.where(shown < terms, "solid", "hollow")
    at, tips = shapes.curve(shown + 1, heights), {"λ": values[shown]}
    spectrum.add(Points(at, "accent", "square", looks, size=0.7, tips=tips))

    waves = marks.graph((-1, 1), (-1.7, 1.7), "x", "", size, title="eigenfunctions ψₖ(x)")
    leading = {
        "ψ₁": Line(shapes.curve(_GRID, functions[:, 0]), "ink", 2.2),
        "ψ₂": Line(shapes.curve(_GRID, functions[:, 1]), "ink", 2.2, "dashed"),
        "ψ₃": Line(shapes.curve(_GRID, functions[:, 2]), "ink", 2.6, "dotted"),
    }
    waves.add(*leading.values())

    rebuilt = marks.graph((-1, 1), (-0.3, 1.15), "x", "", size, title="K(x, z), rebuilt")
    row = abs(_GRID - z[0]).argmin()
    exact = RBF(gamma)(_GRID[:, None], _GRID[row])
    truth = Line(shapes.curve(_GRID, exact), "muted", 7, opacity=0.35)
    partial = functions[:, :terms] @ (values * functions[row])[:terms]
    total = Line(shapes.curve(_GRID, partial), "accent", 2.5)
    rebuilt.add(truth, total, Handle("z", (_GRID[row], 0), "second"))
    rebuilt.add(Label((_GRID[row], 0), "z", towards=(0, -1), size=1.2))

    error = errors[terms - 1]
    return Scene(
        [spectrum, waves, rebuilt],
        f"The eigenvalues and the first three eigenfunctions of the RBF kernel with γ = "
        f"{number(gamma)}. The first {terms} terms rebuild it to within {fixed(error, 3)}.",
        readouts={
            "sum of all λ": fixed(values.sum(), 3),
            "sum of those kept": fixed(values[:terms].sum(), 3),
            "largest error in K": fixed(error, 3),
            "terms for error < 0.01": str(np.argmax(errors < 0.01) + 1),
        },
        legend={
            "kept": Points([], "accent", "square"),
            "left out": Points([], "accent", "square", "hollow"),
            **leading,
            "true K": truth,
            "sum of the terms kept": total,
        },
        hint="Drag z along the axis.",
    )


def mercer_expansion() -> Figure:
    """The RBF kernel's eigenvalues and eigenfunctions, and the kernel rebuilt from a few."""
    return Figure(
        _mercer,
        {
            "gamma": controls.log_slider("γ", -1, 2, 10.0),
            "terms": controls.slider("terms", 1, _MOST_TERMS, 4, 1),
        },
        handles={"z": (0.31, 0)},
        replay={"gamma": controls.log_steps(-1, 2), "terms": [1, 2, 4, 6, 8, 11, 20, 30]},
        presets={
            "11 terms": {"terms": 11},
            "γ = 0.1": {"gamma": 0.1, "terms": 2},
            "γ = 100": {"gamma": 100, "terms": 28},
        },
    )
