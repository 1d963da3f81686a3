"""The web edition: the same notebooks as a static book, with sliders that need no kernel."""
