"""Support vector machines for a course: the mathematics, solvers, pictures and exercises."""

import lazy_loader

# Each name in __init__.pyi is imported on first use, so a program pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
