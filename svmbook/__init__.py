"""The course's material: a folder for each chapter, and the homework sets.

A chapter's `__init__.py` lists the figures that its notebook calls, and the `figures*.py` file
that draws each. It is also loaded as `svmcore.figures.chNN`, so its imports are absolute.
`exercises.py` has the chapter's judges, and `practice.py` its topics. `svmcore.material` finds
them all by name. `practice_shared/` has what the topics of several chapters use.
"""
