"""What the course adds to Jupyter: settings, a JupyterLab extension and a server extension."""
