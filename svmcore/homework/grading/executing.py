"""Run one submission's cells."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from ...jupyter.sockets import private_sockets
from .steps import Step


class ExecuteInSandbox(Execute):
    """Run the cells in a kernel whose sockets no other grader's kernel can take."""

    def preprocess(self, notebook: NotebookNode, resources: Any = None, km: Any = None) -> Step:
        with private_sockets() as config:
            self.update_config(config)
            return super().preprocess(notebook, resources, km)
