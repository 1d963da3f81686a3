"""Time `fit` beside scikit-learn's SVC: python benchmarks/solvers.py [PART]

The two take turns on the same data, and the times are CPU time. Each large fit has a
process of its own, so that its peak memory is its own. The exit status is 1 if a target is missed.
"""

import argparse
import itertools
import resource
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

import svmcore as svm
from lessonkit.drawing.controls import LOG_STEP
from svmcore.data.examples import overlap
from svmcore.drawing import Panel, marks, shapes, try_fit
from svmcore.solvers.exact.training import refit

GAMMAS = [0.01, 0.1, 1.0, 10.0, 100.0]
KERNELS: list[tuple[Any, dict[str, Any]]] = [
    (svm.Linear(), {"kernel": "linear"}),
    (svm.Polynomial(3), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    *((svm.RBF(gamma), {"kernel": "rbf", "gamma": gamma}) for gamma in GAMMAS),
]
FEATURES = 20
REPEATS = 3
PEER_STEPS = 300_000  # SVC is stopped here. At a large C it would go on for minutes.


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with redirect_stdout(StringIO()):  # keeps the line of progress out of the table
        work()
    return time.process_time() - start


def kkt_violation(solution: svm.Solution) -> float:
    """Worked out afresh from α, b and the kernel, so that nothing is taken on trust."""
    X, y, alpha = solution.X, solution.y, solution.alpha
    rows = solution.support
    f = [solution.kernel(block, X[rows]) @ (alpha * y)[rows] for block in np.array_split(X, 100)]
    excess = y * (np.concatenate(f) + solution.b) - 1
    return max(-excess[alpha < solution.C].min(initial=0), excess[rows].max(initial=0))


def row(what: str, ours: float, peer: float, unit: str, most: float | None = None) -> bool:
    """Print a comparison, and say whether the ratio is within its target, if it has one."""
    met = most is None or ours / peer <= most
    target = "" if most is None else f"at most {most:g}: {'met' if met else 'MISSED'}"
    print(f"{what:<34}{ours:>9.2f} {unit:<2}{peer:>10.2f} {unit:<2}{ours / peer:>8.3f}  {target}")
    return met


def limit(what: str, value: float, under: float) -> bool:
    print(f"{what:<34}{value:>9.3g}{'':26}under {under:g}: {'met' if value < under else 'MISSED'}")
    return value < under


def sliders() -> list[bool]:
    """At two levels of noise, because SVC's time depends on how much the classes overlap."""
    return [met for noise in (0.3, 0.2) for met in slider_settings(noise)]


def slider_settings(noise: float) -> list[bool]:
    """All 49 slider settings on 200 noisy moons points, each the median of five runs.

    A fit starts cold, or from the solution one stop lower on the C slider. SVC always starts cold.
    """
    from sklearn.datasets import make_moons
    from sklearn.svm import SVC

    print(f"Moons with noise {noise}")
    X, y = make_moons(200, noise=noise, random_state=0)
    times, violations = [], []
    for (kernel, settings), C in itertools.product(KERNELS, 10.0 ** np.arange(-2, 5)):
        earlier = svm.fit(X, y, kernel, C / 10**LOG_STEP)
        cold, warm = partial(svm.fit, X, y, kernel, C), partial(refit, X, y, kernel, C, earlier)
        violations += [kkt_violation(cold()), kkt_violation(warm())]
        works = cold, partial(SVC(C=C, **settings).fit, X, y), warm
        times.append(np.median([[seconds(work) for work in works] for _ in range(5)], axis=0))
    ms = 1000 * np.array(times)
    cold_ms, peer_ms, warm_ms = np.median(ms, axis=0)
    return [
        row("49 settings: slowest", ms[:, 0].max(), ms[:, 1].max(), "ms", most=0.1),
        row("49 settings: total", ms[:, 0].sum(), ms[:, 1].sum(), "ms", most=0.5),
        row("49 settings: median", cold_ms, peer_ms, "ms", most=1.2),
        row("49 settings: from the next stop", warm_ms, peer_ms, "ms", most=0.7),
        limit("49 settings: worst KKT violation", max(violations), under=1e-7),
    ]


def playground() -> list[bool]:
    """The playground's most points: a cold fit, f at the points, and the boundary from a grid."""
    from sklearn.svm import SVC

    X, y = overlap(2_000)
    panel = Panel(*shapes.around(X), equal=True)
    nodes = shapes.nodes(*shapes.grid(panel, 7))  # the coarsest grid that the playground uses

    def ours(kernel: Any, C: float) -> None:
        solution = try_fit(X, y, kernel, C).solution
        marks.surface(panel, solution), marks.solved(X, y, solution), marks.readouts(solution)

    def peer(settings: dict[str, Any], C: float) -> None:
        SVC(C=C, max_iter=PEER_STEPS, **settings).fit(X, y).decision_function(nodes)

    verdicts = []
    tanh = svm.Sigmoid(), {"kernel": "sigmoid", "gamma": 1}
    for (kernel, settings), C in itertools.product([*KERNELS, tanh], [0.01, 1, 100, 1e4]):
        both = partial(ours, kernel, C), partial(peer, settings, C)
        times = np.median([[seconds(work) for work in both] for _ in range(REPEATS)], axis=0)
        verdicts.append(row(f"{kernel!r:.22}, C = {C:g}", times[0], times[1], "s", most=1.5))
    for kernel, _ in KERNELS:  # SVC has no hard margin
        print(f"{f'{kernel!r:.22}, C = ∞':<34}{seconds(partial(ours, kernel, np.inf)):>9.2f} s")
    return verdicts


def classification(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_classification

    X, y = make_classification(rows, features, n_informative=10, flip_y=0.05, random_state=0)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def linear() -> list[bool]:
    """10,000 rows with C = 1. SVC is stopped early, so its true time is longer."""
    from sklearn.svm import SVC

    verdicts = []
    for features in (20, 160, 161, 400, 1_000):
        X, y = classification(10_000, features)
        ours = seconds(partial(svm.fit, X, y))
        peer = seconds(partial(SVC(kernel="linear", max_iter=PEER_STEPS // 10).fit, X, y))
        verdicts.append(row(f"linear, {features:,} features", ours, peer, "s", most=1))
    return verdicts


def peak_megabytes() -> float:
    if sys.platform == "linux":  # where ru_maxrss starts at the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def large_fit(rows: int, ours: bool) -> tuple[float, float, float]:
    """Seconds, the peak megabytes of the whole process, and the KKT violation."""
    from sklearn.svm import SVC

    X, y = classification(rows, FEATURES)
    gamma = 1 / FEATURES
    train = partial(svm.fit, kernel=svm.RBF(gamma), C=1) if ours else SVC(gamma=gamma, C=1).fit
    train(X[:50], y[:50])  # imports are not part of the fit
    start = time.process_time()
    with redirect_stdout(StringIO()):  # keeps the line of progress out of the table
        model = train(X, y)
    elapsed, peak = time.process_time() - start, peak_megabytes()
    solution = model if ours else svm.Solution.from_sklearn(model, X, y)
    return elapsed, peak, kkt_violation(solution)


def large() -> list[bool]:
    """RBF with C = 1 on 20 features, at SVC's tolerance, each the median of three runs."""
    verdicts = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for rows, most in (3_000, 0.9), (30_000, 0.6):
            runs = list(pool.map(partial(large_fit, rows), [True, False] * 3))
            ours, peer = np.median(runs[::2], axis=0), np.median(runs[1::2], axis=0)
            verdicts += [
                row(f"{rows:,} rows: time", ours[0], peer[0], "s", most),
                row(f"{rows:,} rows: peak memory", ours[1], peer[1], "MB"),
                limit(f"{rows:,} rows: KKT violation", ours[2], under=1e-3),
                limit(f"{rows:,} rows: megabytes", ours[1], under=600),
            ]
    return verdicts


if __name__ == "__main__":
    parts = {"sliders": sliders, "playground": playground, "large": large, "linear": linear}
    warnings.filterwarnings("ignore", "Solver terminated early")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    print(f"{'':34}{'fit':>9}{'SVC':>13}{'ratio':>11}")
    verdicts = [met for name in ([chosen] if chosen else parts) for met in parts[name]()]
    sys.exit(not all(verdicts))
