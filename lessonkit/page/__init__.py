"""The Python that runs a chapter in a reader's browser."""
