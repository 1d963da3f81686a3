"""From a scene to pixels, and from those to SVG, to matplotlib or to a Jupyter widget."""
