"""An instructor's side of the homework, built on nbgrader. No student's notebook imports it."""
