"""The Python that runs under Pyodide: in a reader's browser, and under Node in the build."""
