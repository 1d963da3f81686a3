"""Users' text in HTML goes through `html.escape`, inside an element with these classes."""

# They stop MathJax, old and new, from reading $...$ or \(...\) as a formula.
NO_FORMULAS = "tex2jax_ignore mathjax_ignore"
