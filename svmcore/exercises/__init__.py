"""Exercises: `svm.ask("5.2")` shows a form, and `svm.check("5.2", answer)` judges from code.

Writing an exercise
===================
An exercise is a function of the student's answer, under `@exercise` with any name of your own.
Define it in a notebook or in a module that the notebook imports. Your newest definition of a name
wins, also over the course's, whose chapter 5 is in `svmbook/ch05/exercises.py`.

The function raises `Wrong` with the reason, usually through `expect`, or returns a sentence on what
the right answer shows. Compute every value, right or wrong, from the data. A message says *why* and
never gives the answer. Messages are plain text: write ‖w‖ and αᵢ, not TeX. An answer that is or
holds `...` never reaches your function. Any exception but `Wrong` is a bug in the exercise, and is
not caught. Typed text is never run: `lessonkit.answers.grammar` says what is read.

>>> import numpy as np
>>> from svmcore.exercises import Wrong, check, exercise, expect, read

**A number.** It may be typed as 1.4, 7/5, Fraction(7, 5), "7/5" or in SymPy, or be rounded to
three figures. `expect.array` does the same for a vector or a matrix.

>>> @exercise("A1")
... def distance(answer):
...     w, b, x = np.array([3, 4]), -4, np.array([1, 2])
...     f, norm = w @ x + b, np.linalg.norm(w)
...     mistakes = [(f, "That is f(x). Divide by ‖w‖."), ((f - 2 * b) / norm, "Check b's sign.")]
...     expect.number(answer, f / norm, mistakes, "Start from f(x) = w·x + b.")
...     return "Rescaling (w, b) would not change it."
>>> check("A1", 7)
✗ Exercise A1: not yet right. That is f(x). Divide by ‖w‖.
>>> check("A1", "7/5")
✓ Exercise A1: correct. Rescaling (w, b) would not change it.

**A formula**, as text or in SymPy. Symbols are matched by name (α₁, alpha_1 and alpha1 are one),
whatever their assumptions. `read.formula` gives the expression, for a test of your own.

>>> @exercise("A2")
... def gamma_from_sigma(answer):
...     mistakes = [("1/sigma**2", "Compare the exponents again: a factor is missing.")]
...     expect.formula(answer, "1/(2*sigma**2)", "sigma", mistakes, positive="sigma")
>>> check("A2", "0.5/σ²").correct
True

**A prediction.** Options are letters or words; True and False count as "yes" and "no".
`expect.choices` is for "which of these hold?". `read.parts` splits an answer in several parts.

>>> @exercise("A3")
... def doubling(answer):
...     trend, width = read.parts(answer, "trend", "width")
...     expect.choice(trend, "wider", {"narrower": "The classes move apart.", "same": "Do they?"})
...     expect.number(width, 2 * 4)
>>> check("A3", ("Wider", 8)).correct
True

**A hyperplane**, as (w, b) or (w₁, w₂, b), up to positive rescaling unless `canonical=True`, and
**multipliers**, by feasibility and optimality (`kernel=` and `C=` as in `fit`, but the default is
the hard margin). Both know the usual mistakes.

>>> @exercise("A4")
... def two_points(answer):
...     plane, alpha = read.parts(answer, "(w, b)", "alpha")
...     expect.hyperplane(plane, [1, 0], -1)
...     expect.alpha(alpha, [[0, 0], [2, 0]], [-1, 1])
>>> check("A4", (([5, 0], 5), [0.5, 0.5])).message
'Check the sign of b. The boundary is w·x + b = 0, not w·x = b.'
>>> check("A4", (([5, 0], -5), [0.5, 0.5])).correct
True

**A function**, tried on inputs that the student has not seen. Mistakes are functions too. Where
many results are right, call `read.function(answer)(...)` and judge what comes back.

>>> @exercise("A5")
... def hinge(answer):
...     expect.function(
...         answer,
...         lambda y, f: np.maximum(0, 1 - y * f),
...         lambda rng: (rng.choice([-1, 1], 5), rng.normal(size=5).round(1)),
...         [(lambda y, f: 1 - y * f, "The hinge loss is never negative.")],
...     )
>>> check("A5", lambda y, f: 1 - y * f).message
'The hinge loss is never negative.'

**A construction, with a picture.** Read the answer, then test each property with `expect.that`.
`picture` makes a `Scene` from the same answer. It is shown with any verdict, unless it raises
`Wrong` or returns None. Use `rounding.close(given, right)` in comparisons of your own.

>>> def draw(answer):
...     from svmcore.drawing import Panel, Points, Scene, shapes
...     X = read.points(answer, 3)
...     return Scene([Panel(*shapes.around(X)).add(Points(X))], "Your points.")
>>> @exercise("A6", picture=draw)
... def cannot_be_shattered(answer):
...     X = read.points(answer, 3)
...     expect.that(np.linalg.matrix_rank(X - X[0]) < 2, "A line can cut off each corner.")
>>> check("A6", [(0, 0), (1, 0), (0, 1)]).picture.description
'Your points.'

In the notebook, the cell is `svm.ask("A1")`. Its form is inferred from the judge, unless the
exercise lists its `fields`. For a function, the cell has one whose body is `...`, and then
`svm.check("A5", hinge)`.
"""

from lessonkit.answers import Verdict, Wrong, read, rounding
from lessonkit.answers.registry import exercise
from lessonkit.draws import Draw, dot, small
from lessonkit.forms import fields
from lessonkit.forms.derivation import Derivation
from lessonkit.practice.problems import Part, Problem, Step, exact, points_part, topic

from . import expect, tex
from .checking import ask, check

__all__ = [
    "Derivation",
    "Draw",
    "Part",
    "Problem",
    "Step",
    "Verdict",
    "Wrong",
    "ask",
    "check",
    "dot",
    "exact",
    "exercise",
    "expect",
    "fields",
    "points_part",
    "read",
    "rounding",
    "small",
    "tex",
    "topic",
]
