"""Long exam questions, whose parts follow from each other."""

from lessonkit.practice.exam_paper import Linked, linked_problem

__all__ = ["Linked", "linked_problem"]
