"""What the build runs in Pyodide under Node: the very Python that a reader will have."""
