"""Each topic's answers, found again from the given numbers alone, by other means."""

from itertools import combinations, combinations_with_replacement
from math import ceil

import numpy as np
from numpy.polynomial import Polynomial
from scipy.optimize import linprog, minimize, minimize_scalar
from scipy.stats import multivariate_normal
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Perceptron, Ridge
from sklearn.metrics import hinge_loss
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC


def rows(truths):
    return frozenset(str(row + 1) for row in np.flatnonzero(truths))


def libsvm(X, y, C=1e5):
    """w, b and α."""
    model = SVC(kernel="linear", C=C, tol=1e-7).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return model.coef_[0], model.intercept_[0], alpha


def unique_solution(X, y, C=1e5):
    """w is always unique. A free support vector fixes b, and independent active points fix α."""
    w, b, alpha = libsvm(X, y, C)
    active = np.column_stack([X, np.ones(len(y))])[abs(y * (X @ w + b) - 1) < 0.01]
    assert np.linalg.matrix_rank(active) == len(active)
    assert ((alpha > 1e-6) & (alpha < C - 1e-6)).any()
    return w, b, alpha


def features(x):
    """Of the kernel (1 + x·z)²."""
    return np.outer([1, *x], [1, *x]).ravel()


def slope(function, at):
    steps = 1e-5 * np.eye(len(at))
    return np.array([function(at + step) - function(at - step) for step in steps]) / 2e-5


def distance(w, b, x, y):
    to_plane = np.linalg.lstsq([w], [-b - w @ x], rcond=None)[0]
    return y * (w @ x + b), np.sign(y * (w @ x + b)) * np.linalg.norm(to_plane)


def canonical_form(X, y, w, b):
    scale = linprog([1], -(y * (X @ w + b))[:, None], -np.ones(len(y))).x[0]
    return scale * np.append(w, b), min(
        distance(w, b, *point)[1] for point in zip(X, y, strict=True)
    )


def lagrange(p, q, c):
    *x, alpha = np.linalg.solve([[0, -1, p], [-1, 0, q], [p, q, 0]], [0, 0, c])
    return x, alpha


def kkt_conditions(k, t, c):
    def least(limit):
        x = np.linspace(limit - 20, limit, 2001)
        return x[np.argmin((x - t) ** 2)], k * min((x - t) ** 2)

    return least(c)[0], (least(c - 0.5)[1] - least(c + 0.5)[1])  # the multiplier is a price


def closest_on_circle(t, r):
    circle = r * np.exp(1j * np.linspace(0, 2 * np.pi, 361))
    near = np.angle(circle[np.argmin(abs(circle - complex(*t)))])
    bracket = (near - 0.05, near + 0.05)
    angle = minimize_scalar(lambda a: abs(r * np.exp(1j * a) - complex(*t)), bracket).x
    x = r * np.array([np.cos(angle), np.sin(angle)])
    return x, (t - x) @ x / r**2


def dual_of_a_bowl(p, q, u, v, c):
    def Q(alpha):
        x = np.linalg.solve(2 * np.diag([p, q]), alpha * np.array([u, v]))
        return x**2 @ [p, q] + alpha * (c - x @ [u, v])

    *x, alpha = np.linalg.solve([[2 * p, 0, -u], [0, 2 * q, -v], [u, v, 0]], [0, 0, c])
    through = np.polynomial.polynomial.polyfit([0, 1, 2], [Q(0), Q(1), Q(2)], 2)
    return Polynomial(through), alpha, np.square(x) @ [p, q]


def closest_in_disc(t, r):
    return closest_on_circle(t, r) if t @ t > r * r else (t, 0)


def duality_gap(X, y, alpha, w, b):
    assert min(y * (X @ w + b)) >= 1
    assert abs(alpha @ y) < 1e-9
    lower, best = alpha.sum() - (alpha * y) @ X @ X.T @ (alpha * y) / 2, libsvm(X, y)[0]
    assert lower - 1e-3 < best @ best / 2 < w @ w / 2 + 1e-3
    return lower, w @ w / 2


def bias_interval(x, y, C, alpha):
    (w,), _, theirs = libsvm(x[:, None], y, C)
    assert np.allclose(alpha, theirs, atol=1e-4)
    corners = y - w * x  # of the total slack, as a function of b
    slack = np.array([np.maximum(0, 1 - y * (w * x + b)).sum() for b in corners])
    best = corners[slack < slack.min() + 1e-5]
    return w, (best.min(), best.max())


def support_vectors(X, y):
    w, b, alpha = unique_solution(X, y)
    assert rows(alpha > 1e-4) == rows(y * (X @ w + b) < 1.01)  # both definitions agree
    return (rows(alpha > 1e-4),)


def maximum_margin(X, y):
    return unique_solution(X, y)[:2]


def delete_a_point(X, y, row, is_added=False):
    before, kept = unique_solution(X, y)[0], np.arange(len(y)) != row
    after, _, alpha = unique_solution(X[kept], y[kept])
    trend = "wider" if after @ after < before @ before - 1e-3 else "same"
    if is_added:
        return trend.replace("wider", "narrower"), rows(unique_solution(X, y)[2] > 1e-4)
    return trend, rows(np.insert(alpha > 1e-4, int(row), False))


def constraints(X, y, w, b):
    margins = y * (X @ w + b)
    return rows(margins < 1), rows(margins == 1), np.linalg.norm(w) ** 2 / 2


def weights_from_multipliers(X, y, hidden):
    w, b, alpha = unique_solution(X, y)
    return alpha[int(hidden)], w, b


def derive_the_dual(X, y):
    return Polynomial([0, 2, -(y @ X @ X.T @ y) / 2]), unique_solution(X, y)[2][0]


def match(models, values, name):
    """Which picture shows the model that LIBSVM fits at each value."""
    X, y = models[0].X, models[0].y
    for value in values:
        settings = {"kernel": "linear", "C": value} if name == "C" else {"C": 10, "gamma": value}
        f = SVC(tol=1e-6, **settings).fit(X, y).decision_function(X)
        # b is not unique when no support vector is free.
        (place,) = [k for k, m in enumerate(models) if np.ptp(m.decision_function(X) - f) < 0.01]
        yield str(place + 1)


def match_c(models, values):
    return list(match(models, values, "C"))


def match_gamma(models, values):
    return list(match(models, values, "gamma"))


def slack_variables(X, y, w, b):
    return (rows(linprog(np.ones(8), -np.eye(8), y * (X @ w + b) - 1).x > 1e-6),)


def soft_margin_bias(x, y, C, alpha):
    w, b, theirs = unique_solution(x[:, None], y, C)
    assert np.allclose(alpha, theirs, atol=1e-4)
    return rows((theirs > 1e-6) & (theirs < C - 1e-6)), w[0], b


def kernel_prediction(X, y, alpha, b, z):
    lifted = np.array([features(x) for x in X])
    return lifted @ features(z), (alpha * y) @ lifted @ features(z) + b


def derive_a_feature_map(c, k, x, z):
    weights = (Polynomial([c, k]) ** 3).coef
    return weights, weights @ (x ** np.arange(4) * z ** np.arange(4))


def kernel_distance(x, z):
    return (np.sum((features(x) - features(z)) ** 2),)


def gram_test(K):
    least = np.linalg.eigvalsh(K)[0]
    return least, "yes" if least >= 0 else "no"


def count_features(m, d, lowest=0):
    counts = [len(list(combinations_with_replacement(range(int(m)), k))) for k in range(int(d) + 1)]
    return counts[-1], sum(counts[int(lowest) :])


def leave_one_out(X, y):
    fits = [libsvm(np.delete(X, row, 0), np.delete(y, row)) for row in range(len(y))]
    return (rows([y[row] * (w @ X[row] + b) < 0 for row, (w, b, _) in enumerate(fits)]),)


def margin_bound(radius, norm, m):
    ratio = (2 * radius) ** 2 / (2 / norm) ** 2
    return ratio, min(ceil(ratio - 1e-9), m) + 1


def smo_segment(X, y, alpha, C):
    ends = [linprog([0, way], A_eq=[y], b_eq=[y @ alpha], bounds=(0, C)).x[1] for way in (1, -1)]
    return ends, np.array([1, -1]) @ X @ X.T @ [1, -1]


def scale_to_a_range(train, test):
    return (MinMaxScaler().fit(train[:, None]).transform(test[:, None]).ravel(),)


def count_classifiers(k, each):
    labels = np.repeat(np.arange(k), int(each))
    pairs = list(combinations(set(labels), 2))
    return len(set(labels)), len(pairs), np.isin(labels, pairs[0]).sum()


def perceptron(X, y):
    model = Perceptron(shuffle=False).partial_fit(X, y, classes=[-1, 1])
    return (np.append(model.coef_, model.intercept_),)


def subgradient_step(w, x, y, t, lam):
    def loss(v):
        return max(0, 1 - y * v @ x)

    return loss(w), w - slope(lambda v: loss(v) + lam / 2 * v @ v, w) / (lam * t)


def derive_ridge(x, t, lam):
    cost = sum(Polynomial([-b, a]) ** 2 for a, b in zip(x, t, strict=True)) / 2
    best = Ridge(float(lam), fit_intercept=False).fit(x[:, None], t).coef_[0]
    return (cost + Polynomial([0, 0, lam / 2])).deriv(), best


def kernel_ridge(x, t, lam, z):
    model = KernelRidge(float(lam), kernel="poly", degree=2, gamma=1).fit(x[:, None], t)
    return model.dual_coef_, model.predict([[z]])[0]


def regression_tube(x, t, w, b, epsilon):
    beyond = abs(t - np.clip(t, w * x + b - epsilon, w * x + b + epsilon))
    return rows(beyond > 0), beyond.sum()


def string_kernel(s, t, p):
    words = [bytes(map(int, codes)).decode() for codes in (s, t)]
    counter = CountVectorizer(analyzer="char", ngram_range=(int(p), int(p)))
    u, v = counter.fit_transform(words).toarray()
    return u @ v, np.sum((u - v) ** 2)


def images_of(gram):
    values, vectors = np.linalg.eigh(gram)
    assert values[0] > -1e-9
    return vectors * np.sqrt(values.clip(0))


def enclosing_ball(gram):
    """The primal problem, in coordinates. The unknowns are R² and the centre."""
    images = images_of(gram)
    covers = {"type": "ineq", "fun": lambda v: v[0] - np.sum((images[:3] - v[1:]) ** 2, axis=1)}
    best = minimize(lambda v: v[0], [50, *images[:3].mean(axis=0)], constraints=covers, tol=1e-11).x
    return best[0], np.sum((images[3] - best[1:]) ** 2)


def smo_step(X, y, alpha, C):
    assert alpha @ y == 0
    way = np.array([y[0], -y[1], 0])

    def falls(t):
        moved = alpha + t * way
        return np.sum(((moved * y) @ X) ** 2) / 2 - moved.sum()

    room = linprog([-1], np.r_[way, -way][:, None], np.r_[C - alpha, alpha]).x[0]
    taken = minimize_scalar(falls, bounds=(0, room)).x
    return minimize_scalar(falls).x, (alpha + taken * way)[:2]


def smo_pair(y, alpha, wanted, C):
    """Try a short step with every pair."""
    assert alpha @ y == 0
    nudges, slopes = 0.01 * np.diag(y), {}
    for i, j in np.ndindex(6, 6):
        moved = alpha + nudges[i] - nudges[j]
        if moved.min() >= 0 and moved.max() <= C:
            slopes[i + 1, j + 1] = wanted[i] - wanted[j]
    return max(slopes, key=slopes.get), max(slopes.values())


def multiclass_hinge(weights, b, x, own):
    scores, own = weights @ x + b, int(own)
    slacks = linprog(np.ones(3), -np.eye(3), scores[own] - np.delete(scores, own) - 1)
    return hinge_loss([own], [scores], labels=range(4)), slacks.fun


def lda(S, positive, negative):
    def f(x):
        return multivariate_normal.logpdf(x, positive, S) - multivariate_normal.logpdf(
            x, negative, S
        )

    return slope(f, np.zeros(2)), f(np.zeros(2))


def nystrom(gram):
    images = images_of(gram)
    x, other = Nystroem("linear", n_components=2).fit(images[:2]).transform(images[2:])
    a, (lost,), *_ = np.linalg.lstsq(images[:2].T, images[2], rcond=None)
    return a, x @ other, lost
