"""The course's homework sets.

`problem_2(draw)` makes the numbers of problem 2, and `question_2a(answer, given)` judges an answer
to question 2a. Students' work depends on every draw in a `problem_` function, so those must never
change.
"""
